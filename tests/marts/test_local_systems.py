import zipfile

import numpy as np
import pytest
from PIL import Image

from mapslake.marts.dls.systems import form_systems
from mapslake.marts.picture import draw_map
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.marts import run_marts
from mapslake.pipeline.refresh import is_gold_stale
from mapslake.pipeline.report import Request
from mapslake.registry.load import Registry
from mapslake.resources import BUNDLED
from mapslake.territories.build.integrity import find_violations
from mapslake.upkeep.rebuild import rebuild_lake
from tests.marts.conftest import CITY, CODES, POLE, VILLAGE
from tests.support import cli, query, run

MAY_JOIN = {2: [1], 3: [1], 4: [1, 2], 5: [1, 2, 3], 6: [1, 2, 3]}
EVERYTHING = "SELECT to_jsonb(a) - 'calculation_date' FROM gold.dls_attractors AS a ORDER BY 1"


def read(lake, columns, code, mart="dls_attractors"):
    return query(lake, f"SELECT {columns} FROM gold.{mart} WHERE codice_istat = %s", code)[0]


@pytest.mark.parametrize(
    ("levels", "population", "nearest", "touching", "heads"),
    [
        pytest.param(
            [1, 3, 6, 7], [9, 5, 2, 1], [0, 1, 2, 2], {1: [0], 2: [1]}, [0] * 4, id="chain"
        ),
        pytest.param(
            [3, 2, 2, 5], [5, 7, 8, 1], [0, 1, 2, 3], {3: [0, 1, 2]}, [0, 1, 2, 2], id="strongest"
        ),
        pytest.param([3, 4, 7], [5, 2, 1], [0, 1, 1], {1: [0]}, [0, 1, 1], id="4 stays out of 3"),
        pytest.param(
            [3, 4, 4], [5, 2, 3], [0, 1, 2], {1: [2, 0]}, [0, 2, 2], id="lone joins nearest"
        ),
        pytest.param(
            [5, 6, 7, 6], [4, 2, 1, 3], [0, 1, 1, 3], {0: [1], 3: [1]}, [0, 0, 0, 3], id="claim"
        ),
        pytest.param(
            [5, 6, 5], [3, 2, 4], [0, 1, 2], {0: [1], 1: [2]}, [0, 2, 2], id="joining wins"
        ),
        pytest.param(
            [4, 6, 3], [3, 2, 9], [0, 1, 2], {0: [1], 1: [2]}, [0, 2, 2], id="skips joined"
        ),
    ],
)
def test_systems_follow_the_published_rules(levels, population, nearest, touching, heads):
    arrays = map(np.array, (levels, population, nearest))
    assert form_systems(*arrays, touching, MAY_JOIN).tolist() == heads


def test_levels_scores_and_systems(lake, tmp_path):
    columns = "centre_level, attractor_level, cluster_id"
    assert read(lake, columns, CITY) == (1, "metropolitan", int(CITY))
    assert read(lake, columns, POLE) == (4, "urban", int(POLE))
    assert read(lake, columns, VILLAGE) == (6, "semi-urban", int(CITY))
    assert read(lake, f"{columns}, codice_centro", "801005") == (None, "rural", int(CITY), VILLAGE)
    scores = "servizi_sanitari_score, servizi_trasporti_score, servizi_commerciali_score"
    assert read(lake, scores, POLE) == (50, 0, None)
    assert read(lake, "attractor_score", CITY) == (100,)
    assert "bancaditalia_sportelli.sportelli" in read(lake, "missing_sources", CITY)[0]
    # The next plot to the east is 0.05° away: 4.28 km of plain.
    assert float(read(lake, "minuti_al_centro", "801005")[0]) == pytest.approx(12.9, abs=0.1)
    draw_map(lake.db, tmp_path / "map.png")
    assert Image.open(tmp_path / "map.png").convert("L").getextrema()[0] < 50


def test_nobody_drives_across_the_sea(lake):
    lake.db.execute(
        "UPDATE silver.territory_boundaries SET geometry = ST_Translate(geometry, 0.06, 0)"
        " WHERE territory_id = (SELECT heir_id FROM silver.heirs WHERE codice_istat = '801005')"
    )
    run_marts(lake, Request(replay=True)).raise_failures()
    columns = "comuni_raggiungibili_60min, popolazione_raggiungibile_60min, minuti_al_centro"
    assert read(lake, f"{columns}, is_distant", "801005") == (["801005"], 1000, None, True)
    assert set(read(lake, columns, CITY)[0]) == set(CODES) - {"801005"}


def test_a_loaded_matrix_decides_and_survives_a_rebuild(lake, tmp_path):
    times = dict.fromkeys(CODES, "75,5") | {POLE: "8,5", "801006": "60", "801001": "61"}
    rows = [f"Città;801005;{code};99;{minutes}" for code, minutes in times.items()]
    text = "\n".join(["NOME;OR_PROCOM;DEST_PROCOM;TEP_TOT;ttp_tot", *rows, ""])
    with zipfile.ZipFile(path := tmp_path / "Regione.zip", "w") as archive:
        archive.writestr("Regione.csv", text.encode("latin-1"))
    assert run(lake, "istat_matrice_distanze", path) == ""
    run_marts(lake).raise_failures()
    columns = "cluster_id, minuti_al_centro, travel_time_source, comuni_raggiungibili_60min"
    assert read(lake, columns, "801005") == (int(POLE), 8.5, "matrix", ["801005", "801006", POLE])
    assert read(lake, "travel_time_source", "801005", "isochrone_maps") == ("matrix",)
    assert read(lake, "travel_time_source", "801006", "isochrone_maps") == ("estimate",)

    before = query(lake, EVERYTHING)
    lake.db.execute("DELETE FROM gold.dls_attractors")
    assert rebuild_lake(lake.settings) == []
    assert query(lake, EVERYTHING) == before

    (path := tmp_path / "own.csv").write_text("or_procom,dest_procom,tep_tot\n801005,801006,soon\n")
    assert "row 2: 'soon' is not a number of minutes" in run(lake, "istat_matrice_distanze", path)


def test_systems_are_territories_that_disturb_nothing(lake):
    extracted = cli(lake.settings, "extract", "osm_stazioni.stazioni", "--level", "slo").stdout
    assert extracted.splitlines()[1].startswith(f"SLO{CITY},Tre Valli Esempio,2024,4,")
    assert not is_gold_stale(lake, Registry(lake.settings).get("osm_stazioni"))
    lake.db.execute("UPDATE silver.foundation_builds SET content_hash = 'older'")
    run_foundation(lake, Request(replay=True)).raise_failures()
    assert find_violations(lake.db) == {}
    members = """
        SELECT count(*), count(DISTINCT member_id) FROM silver.territory_containments
        JOIN silver.territories AS system ON system.id = container_id AND type_code = 'slo'
    """
    assert query(lake, members) == [(len(CODES), len(CODES))]


def test_a_projects_own_settings_replace_the_bundled_ones(lake, tmp_path):
    text, path = (BUNDLED / "include/dls.yaml").read_text(), tmp_path / "include/dls.yaml"
    path.write_text(text.replace("joining_minutes", "joining_minute"))
    assert "joining_minutes" in str(run_marts(lake).failures[0])
    path.write_text(text.replace("joining_minutes: 31", "joining_minutes: 5"))
    run_marts(lake).raise_failures()
    assert read(lake, "cluster_id", VILLAGE) == (int(VILLAGE),)
    assert query(lake, "SELECT count(*) FROM silver.territories WHERE type_code = 'slo'") == [(3,)]
