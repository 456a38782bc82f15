import pytest

from mapslake.demo.sample import build_files
from mapslake.demo.taxes import count_taxpayers
from mapslake.demo.tour import prepare_demo_lake
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake
from mapslake.pipeline.report import Request
from mapslake.pipeline.stages import STAGES, run_stage
from mapslake.registry.load import Registry
from mapslake.settings import Settings


@pytest.fixture(scope="module")
def lake(copy_lake, sample_foundation):
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        for dataset in ("istat_censimento_2011", "mef_irpef", "dpc_zone_sismiche"):
            for stage in STAGES:
                run_stage(lake, Registry(settings).get(dataset), stage, Request()).raise_failures()
        yield lake


def read_taxpayers(lake, code, year):
    query = (
        "SELECT contribuenti, contribuenti_status::text FROM gold.mef_irpef"
        " WHERE codice_istat = %s AND anno = %s"
    )
    return lake.db.execute(query, [code, year]).fetchone()


def test_the_sample_is_the_same_every_time():
    assert build_files() == build_files()


def test_each_dataset_covers_the_22_comuni_of_today_in_each_of_its_years(lake):
    years = {"istat_censimento_2011": 1, "mef_irpef": 3, "dpc_zone_sismiche": 2}
    for dataset, count in years.items():
        query = f"SELECT count(DISTINCT codice_istat), count(*) FROM gold.{dataset}"
        assert lake.db.execute(query).fetchone() == (22, 22 * count)


def test_a_comune_merged_twice_gets_the_sum_of_its_three_predecessors(lake):
    total = sum(count_taxpayers(plot, 2011) for plot in (0, 1, 2))
    assert read_taxpayers(lake, "801014", 2011) == (total, "merged")


def test_a_comune_born_of_a_split_is_empty_until_it_has_figures_of_its_own(lake):
    assert read_taxpayers(lake, "802013", 2011) == (None, "before_split")
    assert read_taxpayers(lake, "802013", 2018) == (count_taxpayers(24, 2018), "observed")


def test_the_demo_keeps_its_lake_until_the_files_come_from_elsewhere(tmp_path):
    folder, loaded = tmp_path / ".demo", tmp_path / ".demo" / "bronze"
    prepare_demo_lake(folder, None)
    loaded.mkdir()
    prepare_demo_lake(folder, None)
    assert loaded.exists()
    assert prepare_demo_lake(folder, tmp_path).mirror == tmp_path
    assert not loaded.exists()
    assert not (folder / "sample").exists()


def test_a_demo_lake_restarted_without_its_mirror_gets_it_back(tmp_path):
    demo = prepare_demo_lake(tmp_path / ".demo", None)
    assert Settings.from_environment({"MAPSLAKE_DATA": str(demo.data)}).mirror == demo.mirror
    assert Settings.from_environment({"MAPSLAKE_DATA": str(tmp_path)}).mirror is None


def test_the_demo_leaves_alone_a_folder_that_it_did_not_make(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(MapslakeError, match="not made by the demo"):
        prepare_demo_lake(tmp_path, None)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_title_that_a_codebook_cites_says_when_figures_are_made_up(tmp_path):
    real, sample = Settings(tmp_path / "real"), prepare_demo_lake(tmp_path / "demo", None)
    assert "SAMPLE" not in Registry(real).get("mef_irpef").title
    spec = Registry(sample).get("mef_irpef")
    assert (spec.id, "SAMPLE DATA" in spec.title) == ("mef_irpef", True)
