"""An approval belongs to one frozen release, and outlives the database."""

import hashlib
import io
from dataclasses import replace

import pyarrow.parquet
import pytest

from mapslake.catalog.releases.decisions import approve_release, reject_release, withdraw_release
from mapslake.catalog.releases.files import find_file, read_file
from mapslake.catalog.releases.records import list_decisions, restore_decisions
from mapslake.catalog.releases.review import review_release
from mapslake.catalog.releases.tables import NotPublishableError
from mapslake.errors import MapslakeError
from tests.catalog.releases_support import SPEC, Desk, read_column
from tests.support import cli, query


@pytest.fixture
def desk(sample_lake, tmp_path):
    desk = Desk(sample_lake, tmp_path)
    desk.deliver([10, 20, 30])
    return desk


def read_values(desk, release):
    return read_column(read_file(desk.lake.storage, release, "csv"), "valore")


def test_the_hash_depends_on_the_figures_alone(desk):
    first = desk.review().release
    content = read_file(desk.lake.storage, first, "csv")
    assert first.hash == hashlib.sha256(content).hexdigest()
    assert content.startswith(b"codice_istat,denominazione,anno,valore,valore_status,nota,")
    desk.lake.db.execute("UPDATE gold.test_figures SET anno = anno WHERE valore = 10")  # Moves it.
    desk.lake.db.execute("SET extra_float_digits = -5")
    assert desk.review().release.hash == first.hash
    desk.deliver([11, 20, 30])
    assert desk.review().release.hash != first.hash
    desk.deliver([10, 20, 30])
    assert desk.review().release.hash == first.hash


def test_newer_figures_never_ride_on_an_older_approval(desk):
    seen = desk.review().release
    desk.deliver([11, 25, 30])
    desk.deliver([12, 22, 32], year=2024)
    desk.approve(desk.review(seen.hash[:8]).release)
    assert read_values(desk, desk.approved) == ["10", "20", "30"]

    difference = desk.review().difference
    assert (difference.periods_added, difference.rows_removed) == (["2024"], 0)
    assert difference.rows_added == seen.row_count
    [change] = difference.changes
    assert (change.column, change.cell_count, change.old, change.new) == ("valore", 2, 20, 25)
    assert change.row == f"{desk.codes[1]} 2023"
    for wrong in ("", seen.hash[:3], "0" * 12):
        with pytest.raises(MapslakeError, match="has no release"):
            desk.review(wrong)


def test_withheld_cells_stay_empty_and_formulas_stay_text(desk):
    desk.write_spec(blank="suppressed")
    desk.deliver([-10, "", 30], notes=["=1+1", 'a,"b"\nc', "-1+SUM(A1)"])
    release = desk.review().release
    content = read_file(desk.lake.storage, release, "csv")
    assert read_column(content, "valore") == ["-10", "30"]
    assert read_column(content, "valore_status").count("suppressed") == 1
    assert read_column(content, "nota")[::2] == ["'=1+1", "'-1+SUM(A1)"]
    parquet = io.BytesIO(read_file(desk.lake.storage, release, "parquet"))
    rows = {row["codice_istat"]: row for row in pyarrow.parquet.read_table(parquet).to_pylist()}
    gold = query(desk.lake, "SELECT codice_istat, valore, nota FROM gold.test_figures")
    assert {code: (r["valore"], r["nota"]) for code, r in rows.items()} == {
        code: (value, note) for code, value, note in gold
    }
    assert rows[desk.codes[0]]["nota"] == "=1+1"


def test_decisions_come_back_from_bronze(desk):
    first = desk.approve()
    desk.approve()
    with pytest.raises(MapslakeError, match="Withdraw it"):
        reject_release(desk.lake, first, "Bea", "Second thoughts")
    desk.deliver([11, 20, 30])
    second = desk.review().release
    reject_release(desk.lake, second, "Bea", "11 is a misprint")
    assert desk.approved == first
    desk.approve(second)
    withdraw_release(desk.lake, desk.name, "Bea", "It was a misprint")
    assert desk.approved is None

    decisions = list_decisions(desk.lake.db, desk.name)
    assert [d.verdict for d in decisions] == ["withdrawn", "approved", "rejected", "approved"]
    desk.lake.db.execute("DELETE FROM datastore.decisions")
    assert (restore_decisions(desk.lake), restore_decisions(desk.lake)) == (4, 0)
    assert list_decisions(desk.lake.db, desk.name) == decisions
    assert desk.approved is None
    assert find_file(desk.lake.storage, first, "parquet").startswith("bronze/")
    assert read_values(desk, desk.approve(desk.review(first.hash).release)) == ["10", "20", "30"]


def test_a_damaged_or_retracted_release_is_not_approved(desk):
    release = desk.review().release
    path = desk.lake.storage / find_file(desk.lake.storage, release, "csv")
    path.write_bytes(path.read_bytes().replace(b",10,", b",19,"))
    with pytest.raises(MapslakeError, match="damaged"):
        desk.approve(release)
    release = desk.review().release
    desk.lake.db.execute("UPDATE bronze.batches SET status = 'retracted'")
    with pytest.raises(MapslakeError, match="retracted"):
        desk.approve(release)
    assert desk.approved is None


def test_a_retraction_withdraws_the_releases_that_hold_the_edition_and_no_other(desk):
    release = desk.approve()
    desk.lake.db.execute("CREATE TABLE gold.mart AS SELECT sum(valore) FROM gold.test_figures")
    mart = replace(desk.table, name="mart")
    approve_release(desk.lake, mart, review_release(desk.lake, mart).release, "Ada", "")
    desk.deliver([11, 20, 30])
    assert not desk.retract().failures
    assert desk.approved == release

    assert not desk.retract().failures
    assert not query(desk.lake, "SELECT FROM datastore.approved_releases")
    last = list_decisions(desk.lake.db, "mart")[0]
    assert (last.verdict, last.decided_by) == ("withdrawn", "Bea")
    assert "Wrong unit" in last.reason
    with pytest.raises(MapslakeError, match="retracted"):
        desk.approve(release)


def test_closed_and_personal_data_is_refused_and_so_is_a_mart_of_it(desk):
    release, open_source = desk.review().release, desk.table.sources[0]
    desk.lake.db.execute(
        "CREATE TABLE gold.mart AS SELECT valore / 4.0 AS share, ST_Point(9, 45) AS geom"
        " FROM gold.test_figures WHERE valore = 10"
    )
    other = Desk(desk.lake, desk.folder, "test_other")

    def make_mart():
        return replace(desk.table, name="mart", sources=(open_source, *other.table.sources))

    cases = {"licence": "unknown", "privacy": "personal", "publish": "never"}
    for key, value in [*cases.items(), ("licence", "CC-BY-NC-4.0")]:
        desk.write_spec(**{key: value})
        with pytest.raises(NotPublishableError, match=value):
            desk.approve(release)
        other.write_spec(**{key: value})
        with pytest.raises(NotPublishableError, match=r"test_other|never"):
            approve_release(desk.lake, make_mart(), release, "Ada", "")

    desk.write_spec()
    other.write_spec(licence="odbl 1.0")
    mart = make_mart()
    assert mart.require_licence().name == "ODbL-1.0"
    release = review_release(desk.lake, mart).release
    approve_release(desk.lake, mart, release, "Ada", "")
    assert read_file(desk.lake.storage, release, "csv") == b"geom,share\nPOINT(9 45),2.5\n"
    open_source = open_source.model_copy(update={"licence": "CC-BY-SA-4.0"})
    with pytest.raises(NotPublishableError, match="demands to be kept"):
        make_mart().require_licence()


def test_auto_waits_for_a_steward_after_an_anomaly_or_a_withdrawal(desk):
    assert not (desk.lake.storage / "releases").exists()
    desk.write_spec(publish="auto")
    desk.run_idle()
    assert read_values(desk, desk.approved) == ["10", "20", "30"]

    desk.deliver([10_000, 20_000, 30_000])
    desk.deliver([10_001, 20_000, 30_000])  # Close to the edition before, far from the approved.
    assert read_values(desk, desk.approved) == ["10", "20", "30"]
    [(why,)] = query(desk.lake, "SELECT held_because FROM datastore.auto_reviews")
    assert "1,000.0 times larger" in why
    with pytest.raises(MapslakeError, match="say why"):
        desk.approve(reason="")

    desk.deliver([10, 20, 31])
    desk.deliver([0, 0, 0], year=2024)
    assert read_values(desk, desk.approved) == ["10", "20", "31"]
    desk.approve()
    desk.deliver([10, 20, 32])  # The zeros were accepted.
    assert "32" in read_values(desk, desk.approved)

    withdraw_release(desk.lake, desk.name, "Bea", "Under review")
    desk.deliver([10, 20, 33])
    assert desk.approved is None


def test_a_corrected_unit_needs_a_new_approval(desk):
    first = desk.approve()
    desk.write_spec(SPEC.replace("unit: EUR", "unit: kEUR"))
    desk.run_idle()
    assert desk.review().difference.columns_redescribed == ["valore"]
    assert desk.approve().hash == first.hash
    assert [c.note.unit for c in desk.approved.columns if c.name == "valore"] == ["kEUR"]


def test_the_command_shows_the_review_and_decides_only_when_told(desk):
    first = desk.approve()
    desk.deliver([10, 20, 3000])
    shown = cli(desk.lake.settings, "approve", desk.name, "--release", "0" * 8, "--yes")
    assert (shown.returncode, desk.approved) == (1, first)

    arguments = ("--yes", "--by", "Bea", "--reason", "A new plant")
    result = cli(desk.lake.settings, "approve", desk.name, *arguments)
    assert result.returncode == 0, result.stderr
    for expected in ("passed", "50.5 times larger", "2023: 30 -> 3000", "approved by Ada"):
        assert expected in result.stdout
    statement = "SELECT decided_by, reason FROM datastore.approved_releases"
    assert query(desk.lake, statement) == [("Bea", "A new plant")]
    assert cli(desk.lake.settings, "approve", desk.name, "--withdraw", *arguments).returncode == 0
    assert desk.approved is None
