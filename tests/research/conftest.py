"""One lake of real figures for the whole folder, which `mapslake.extract` is pointed at."""

from dataclasses import replace

import pytest

from mapslake.lake import open_lake
from tests.support import environment_of, run

DATASETS = [
    "istat_censimento_2011",
    "istat_censimento_2021",
    "istat_classificazioni_comuni",
    "istat_popolazione",
    "istat_bilancio_demografico",
    "dpc_zone_sismiche",
    "mef_irpef",
]


@pytest.fixture(scope="package")
def loaded(copy_lake, real_foundation, tmp_path_factory):
    with copy_lake(real_foundation) as settings:
        settings = replace(settings, registry=tmp_path_factory.mktemp("own") / "registry")
        with open_lake(settings) as lake:
            for dataset in DATASETS:
                assert run(lake, dataset) == ""
            yield lake


@pytest.fixture
def lake(loaded, monkeypatch):
    for name, value in environment_of(loaded.settings).items():
        if name.startswith("MAPSLAKE_"):
            monkeypatch.setenv(name, value)
    return loaded


@pytest.fixture
def load(lake, tmp_path):
    """Load a made-up CSV, or a real file, as the dataset `test_<name>`."""

    def load(name, keys, content):
        spec = lake.settings.registry / "test" / f"{name}.yaml"
        spec.parent.mkdir(parents=True, exist_ok=True)
        lines = "\n".join(line.strip() for line in keys.splitlines())
        spec.write_text(f"title: {name}\nchecks: {{coverage: 0, max_row_loss: 100}}\n{lines}")
        if isinstance(content, str):
            (tmp_path / "file.csv").write_text("\n".join(content.split()))
            content = tmp_path / "file.csv"
        assert run(lake, f"test_{name}", content) == ""

    return load
