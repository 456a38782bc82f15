"""A sample lake that has lived: revisions, a refused edition, a retraction and an approval."""

from dataclasses import dataclass
from datetime import datetime

import pytest

from mapslake.lake import open_lake
from mapslake.registry.load import Registry
from mapslake.settings import Settings
from mapslake.upkeep.retract import choose_edition, retract_edition
from tests.support import add_spec, cli, query, run

SPEC = """
    title: Figures
    licence: CC-BY-4.0
    territory: {istat: codice}
    variables:
      valore: {type: integer, rule: sum}
    checks: {coverage: 0}
"""
DUMPS = (
    "SELECT * FROM gold.test_figures ORDER BY anno, codice_istat",
    "SELECT * FROM gold.mef_irpef ORDER BY anno, codice_istat",
    "SELECT attribute, territory_id, period, value, batch_id, recorded_at, is_current"
    " FROM silver.territory_attributes_history ORDER BY 1, 2, 3, 6",
    "SELECT id, dataset, year, status, files, accepted_at, retracted_at, retraction_reason"
    " FROM bronze.batches ORDER BY id",
    "SELECT dataset, anno_rif, file_hash_sha256, download_timestamp, status"
    " FROM bronze.ingestion_log ORDER BY 4, 3",
    "SELECT dataset, verdict, decided_at FROM datastore.decisions ORDER BY decided_at",
)


def dump(lake):
    return [query(lake, statement) for statement in DUMPS]


@dataclass
class Lived:
    settings: Settings
    dump: list
    before_retraction: datetime


def deliver(lake, folder, values, year=2026):
    codes = query(
        lake,
        "SELECT identifier FROM silver.territory_identifiers WHERE scheme = 'istat'"
        " AND valid_to IS NULL AND length(identifier) = 6 ORDER BY 1",
    )
    rows = [f"{code};{value}" for (code,), value in zip(codes, values, strict=False)]
    (folder / "file.csv").write_text("\n".join(["codice;valore", *rows]))
    return run(lake, "test_figures", folder / "file.csv", year=year)


def retract(lake, **which):
    edition = choose_edition(lake, "test_figures", which.get("year"), which.get("batch"))
    spec = Registry(lake.settings).get("test_figures")
    return retract_edition(lake, spec, edition, "a steward", "wrong unit")


@pytest.fixture(scope="session")
def lived(copy_lake, sample_foundation, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lived")
    with copy_lake(sample_foundation) as settings:
        with open_lake(settings) as lake:
            lake = add_spec(lake, folder, SPEC)
            assert run(lake, "mef_irpef") == ""
            for values in ([1, 2, 3], [1, 2, 4], [1000, 2000, 4000]):
                assert deliver(lake, folder, values) == ""
            [(before_retraction,)] = query(lake, "SELECT clock_timestamp()")
            assert not retract(lake).failures
            assert deliver(lake, folder, [7, 8, 9], year=2025) == ""
            assert "Row count" in deliver(lake, folder, [1])
            assert (
                cli(
                    lake.settings, "approve", "test_figures", "--yes", "--reason", "Seen"
                ).returncode
                == 0
            )
            state = Lived(lake.settings, dump(lake), before_retraction)
        yield state


@pytest.fixture
def lived_lake(copy_lake, lived):
    with copy_lake(lived.settings) as settings, open_lake(settings) as lake:
        yield lake
