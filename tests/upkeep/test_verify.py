import pytest

from mapslake.upkeep.verify import verify_criteria, verify_dataset
from tests.support import cli, run

SERIES = "(SELECT max(id) FROM silver.series)"


def failures(lake):
    findings = [*verify_dataset(lake, "test_figures"), *verify_criteria(lake, ["test_figures"])]
    return {finding.check for finding in findings if finding.verdict != "PASS"}


def test_a_sound_lake_passes_and_a_flipped_byte_fails(lived_lake):
    result = cli(lived_lake.settings, "verify")
    assert result.returncode == 0
    assert "mef_irpef,gold,PASS" in result.stdout
    assert "WARNING" not in result.stdout
    path = next((lived_lake.settings.data / "bronze" / "test").rglob("*.csv"))
    path.write_bytes(path.read_bytes().swapcase())
    result = cli(lived_lake.settings, "verify", "test_figures")
    assert result.returncode == 1
    assert "test_figures,bronze,FAIL" in result.stdout


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (
            "UPDATE silver.blocks SET numbers = array_replace(numbers, 9, 5)"
            f" WHERE series_id = {SERIES}",
            {"silver", "gold"},
        ),
        ("UPDATE gold.test_figures SET valore = 5 WHERE valore = 9", {"gold"}),
        ("DELETE FROM gold.test_figures WHERE valore = 9", {"gold"}),
        ("UPDATE gold.test_figures SET valore = NULL WHERE valore = 9", {"gold"}),
        (
            'ALTER TABLE gold.test_figures DROP CONSTRAINT "test_figures$key";'
            "INSERT INTO gold.test_figures SELECT * FROM gold.test_figures WHERE valore = 9",
            {"gold"},
        ),
    ],
)
def test_an_edit_is_caught_and_a_replay_repairs_it(lived_lake, edit, expected):
    lived_lake.db.execute(edit)
    assert failures(lived_lake) == expected
    assert run(lived_lake, "test_figures", replay=True) == ""
    assert failures(lived_lake) == set()


def test_each_criterion_can_fail(lived_lake):
    lived_lake.db.execute(
        "DELETE FROM bronze.ingestion_log;"
        "UPDATE bronze.batches SET status = 'parsed', processed_at = now() - interval '2 days'"
        " WHERE status = 'failed';"
        "ALTER TABLE silver.blocks DISABLE TRIGGER USER;"
        "UPDATE silver.blocks SET territory_ids[1] = -1;"
        "UPDATE silver.territory_identifiers SET valid_to = '2026-06-01' WHERE valid_to IS NULL"
    )
    findings = verify_criteria(lived_lake, ["test_figures"])
    assert [finding.verdict for finding in findings] == ["FAIL"] * 5
