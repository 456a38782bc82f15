"""How builds behave from one run to the next, on a fictional region in ISTAT's layouts."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mapslake.db.connection import fetch_value
from mapslake.errors import SpecError
from mapslake.lake import open_lake
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.report import Request
from mapslake.registry.load import Registry, load_spec
from mapslake.resources import BUNDLED
from mapslake.territories.build.integrity import ASSERTIONS, find_violations
from mapslake.territories.history import History
from mapslake.territories.version import find_territories_version

ROSTER = {"901001": "Alfa", "901002": "Beta", "901003": "Citta'", "901004": "Delta"}
EVENTS_FILE = "Variazioni_amministrative_e_territoriali_dei_comuni_dal_1991_{}.csv"
EVENT_HEADERS = [
    *("Tipo variazione", "Data evento", "Codice Comune", "Comune"),
    *("Codice Comune associato", "Comune associato"),
]
JSON_HEADERS = [
    *("DESC_COD_VARIAZIONE", "DATA_INIZIO_AMMINISTRATIVA", "PRO_COM_T", "COMUNE"),
    *("PRO_COM_T_REL", "COMUNE_REL"),
]
EVENTS = [
    ("ES-Estinzione", "01/01/2014", "901001", "Alfa", "901005", "Alfabeta"),
    ("ES-Estinzione", "01/01/2014", "901002", "Beta", "901005", "Alfabeta"),
    ("CS-Costituzione", "01/01/2014", "901005", "Alfabeta", "901001", "Alfa"),
    ("CS-Costituzione", "01/01/2014", "901005", "Alfabeta", "901002", "Beta"),
    ("AP-Cambio appartenenza Provincia", "01/01/2016", "901004", "Delta", "902001", "Delta"),
]
LISTED = {"901003": "Città", "901005": "Alfabeta", "902001": "Delta"}
SPLIT = [
    ("CS-Costituzione", "01/01/2022", "901000", "Nuovo", "901003", "Città"),
    ("CECS-Cessione territorio", "01/01/2022", "901003", "Città", "901000", "Nuovo"),
]
LISTED_AFTER_SPLIT = LISTED | {"901000": "Nuovo"}


def write_csv(path, headers, rows):
    path.write_text("\n".join(";".join(row) for row in [headers, *rows]), encoding="utf-8")


def write_roster(mirror):
    headers = ["PRO_COM_T", "COMUNE", "COD_REG", "DEN_REG", "COD_PROV", "DEN_PROV", "SIGLA"]
    rows = [(*comune, "91", "Esempio", "901", "Prima", "NA") for comune in ROSTER.items()]
    write_csv(mirror / "istat/ElencoUnitaAmministrative1991.csv", headers, rows)


def write_events(mirror, events, day="2020-01-01"):
    write_csv(mirror / "istat" / EVENTS_FILE.format(day), EVENT_HEADERS, events)


def write_list(mirror, comuni, day="2020-01-01"):
    headers = ["Codice Comune (alfanumerico)", "Comune", "Codice Regione", "Provincia/Uts"]
    rows = [(c, name, "91", "Prima" if c < "902" else "Seconda") for c, name in comuni.items()]
    write_csv(mirror / f"istat/situas_report61_comuni_{day}.csv", headers, rows)


def write_live_events(mirror, events):
    stamped = [
        (kind, "{2}-{1}-{0}T00:00:00Z".format(*day.split("/")), *rest)
        for kind, day, *rest in events
    ]
    rows = [dict(zip(JSON_HEADERS, event, strict=True)) for event in stamped]
    (mirror / "istat/situas_report129.json").write_text(json.dumps({"resultset": rows}))


def write_live_list(mirror, comuni):
    rows = [{"PRO_COM_T": code, "COMUNE": name, "COD_REG": "91"} for code, name in comuni.items()]
    (mirror / "istat/situas_report61.json").write_text(json.dumps({"resultset": rows}))


def list_ids(lake):
    return dict(lake.db.execute("SELECT label, id FROM silver.territories").fetchall())


def list_today(lake):
    history = History(lake.db)
    described = history.describe(history.list_in_force("comune", date.today()), date.today())
    return dict(described.itertuples(index=False))


def list_failed(lake):
    query = "SELECT dataset, error_message FROM bronze.batches WHERE status = 'failed'"
    return dict(lake.db.execute(query).fetchall())


def explain_failure(lake):
    (failure,) = run_foundation(lake).failures
    return str(failure)


@pytest.fixture(scope="module")
def built(found_lake, tmp_path_factory):
    mirror = tmp_path_factory.mktemp("mirror")
    (mirror / "istat").mkdir()
    write_roster(mirror)
    write_events(mirror, EVENTS)
    write_list(mirror, LISTED)
    with found_lake(mirror) as settings:
        yield settings


@pytest.fixture
def mirror(built, tmp_path):
    return shutil.copytree(built.mirror, tmp_path / "mirror")


@pytest.fixture
def lake(built, copy_lake, mirror, tmp_path):
    """A lake already built from the mirror."""
    with copy_lake(built) as settings:
        own = replace(settings, mirror=mirror, registry=tmp_path / "registry")
        with open_lake(own) as lake:
            yield lake


@pytest.fixture
def new_lake(empty_lake, mirror):
    return replace(empty_lake, settings=replace(empty_lake.settings, mirror=mirror))


def test_three_files_are_enough_and_the_rest_are_named(new_lake, lake, caplog):
    assert run_foundation(new_lake).failures == []
    assert list_today(new_lake) == LISTED
    assert History(new_lake.db).map_to_areas("regione", date.today()).nunique() == 1
    assert "istat_territori_sll2021" in caplog.text
    assert list_ids(new_lake) == list_ids(lake)
    assert find_territories_version(new_lake.db) == find_territories_version(lake.db)


def test_a_missing_essential_file_is_named(new_lake, mirror):
    (mirror / "istat/ElencoUnitaAmministrative1991.csv").unlink()
    assert "roster (istat/ElencoUnitaAmministrative1991*)" in explain_failure(new_lake)
    assert find_territories_version(new_lake.db) is None


def test_a_rerun_writes_nothing_and_does_not_import_pandas(lake):
    script = (
        "import sys; from mapslake.lake import open_lake\n"
        "from mapslake.pipeline.foundation import Request, download_foundation\n"
        "with open_lake() as lake:\n"
        "    lake.db.execute('SET default_transaction_read_only = on')\n"
        "    report = download_foundation(lake, Request())\n"
        "print(report.has_work, report.failures, 'pandas' in sys.modules)"
    )
    settings = lake.settings
    environment = os.environ | {
        "MAPSLAKE_DATA": str(settings.data),
        "MAPSLAKE_DATABASE_URL": settings.database_url,
        "MAPSLAKE_MIRROR": str(settings.mirror),
    }
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=BUNDLED)
    assert output.strip() == b"False [] False"


def test_the_version_changes_only_with_the_territories(lake, mirror):
    version = find_territories_version(lake.db)
    write_events(mirror, EVENTS[::-1], "2020-06-01")
    write_list(mirror, dict(reversed(LISTED.items())), "2020-06-01")
    assert run_foundation(lake).failures == []
    assert run_foundation(lake, Request(replay=True)).failures == []
    assert find_territories_version(lake.db) == version
    write_list(mirror, LISTED | {"902001": "Delta al Mare"}, "2021-01-01")
    run_foundation(lake).raise_failures()
    assert find_territories_version(lake.db) != version


def test_newer_events_keep_every_id_and_leave_other_types_alone(lake, mirror):
    lake.db.execute(
        "INSERT INTO silver.territory_types VALUES ('zone', 'Zone');"
        "INSERT INTO silver.territories (type_code, label, valid_from)"
        " VALUES ('zone', 'Zona', '2020-01-01');"
        "INSERT INTO silver.territory_identifiers (territory_id, scheme, identifier, valid_from)"
        " SELECT id, 'zone', 'Z1', valid_from FROM silver.territories WHERE label = 'Zona'"
    )
    before = list_ids(lake)
    lake.db.execute(
        "INSERT INTO silver.territory_containments (member_id, container_id, valid_from)"
        " VALUES (%s, %s, '2020-01-01')",
        [before["Delta"], before["Zona"]],
    )
    renumbering = ("RN-Rinumerazione", "01/01/2023", "902001", "Delta", "903001", "Delta")
    write_events(mirror, [*EVENTS, *SPLIT, renumbering], "2024-01-01")
    run_foundation(lake).raise_failures()
    assert list_ids(lake) == before | {"Nuovo": before["Zona"] + 1}
    assert list_today(lake)["903001"] == "Delta"
    links = "SELECT member_id FROM silver.territory_containments WHERE container_id = %s"
    assert fetch_value(lake.db, links, [before["Zona"]]) == before["Delta"]


def test_a_territory_with_figures_is_never_removed(lake, mirror):
    write_events(mirror, [*EVENTS, *SPLIT], "2024-01-01")
    run_foundation(lake).raise_failures()
    lake.db.execute(
        "INSERT INTO silver.blocks VALUES (1, 1, 1, NULL, NULL, ARRAY[%s], '{1}')",
        [list_ids(lake)["Nuovo"]],
    )
    write_events(mirror, EVENTS, "2024-01-01")
    assert "(Nuovo)" in explain_failure(lake)
    assert list_today(lake) == LISTED_AFTER_SPLIT
    lake.db.execute("DELETE FROM silver.blocks")
    run_foundation(lake).raise_failures()
    assert "Nuovo" not in list_ids(lake)


def test_a_list_ahead_of_the_events_fails_until_they_catch_up(lake, mirror):
    write_list(mirror, LISTED_AFTER_SPLIT, "2024-01-01")
    message = explain_failure(lake)
    assert "2024-01-01: 1 in the file only (901000)" in message
    assert list_failed(lake) == {"istat_territori_elenco": message}
    assert explain_failure(lake) == message
    assert list_today(lake) == LISTED
    write_events(mirror, [*EVENTS, *SPLIT], "2024-01-01")
    run_foundation(lake).raise_failures()
    assert (list_today(lake), list_failed(lake)) == (LISTED_AFTER_SPLIT, {})


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (EVENTS[1:], "row 3: the event CS of Alfabeta .* no matching ES or CECS row for 901001"),
        ([*EVENTS, ("XX-Nuovo", *SPLIT[0][1:])], "row 7: .* its type is none of"),
        ([*EVENTS, ("CD", "01/01/2019", "901001", "Alfa", "901001", "A")], "no comune has the"),
        ([*EVENTS, ("AP", "01/01/2019", "901003", "Città", "902001", "Città")], "already in force"),
        ([*EVENTS, ("CD", "31/02/2019", "901003", "C", "901003", "D")], "'31/02/2019' .* a date"),
        ([*EVENTS, ("CD", "01/01/2019", "9O1003", "C", "901003", "D")], "'9O1003' .* 6 digits"),
        ([*EVENTS, ("CD", "01/01/2021", "901003", "Città", "901003", "")], "days_without_name"),
    ],
)
def test_unsound_events_leave_the_last_good_build(lake, mirror, events, words):
    version = find_territories_version(lake.db)
    write_events(mirror, events, "2024-01-01")
    message = explain_failure(lake)
    assert re.search(words, message)
    assert list_failed(lake) == {"istat_territori_variazioni": message}
    assert (find_territories_version(lake.db), list_today(lake)) == (version, LISTED)


def test_a_correction_settles_a_wrong_row(lake, mirror):
    write_events(mirror, [*EVENTS[:4], (*EVENTS[4][:4], "902011", "Delta")], "2024-01-01")
    assert "missing from the file (902011)" in explain_failure(lake)
    folder = shutil.copytree(BUNDLED / "registry/istat", lake.settings.registry / "istat")
    with (folder / "_territori_variazioni.yaml").open("a") as spec:
        spec.write(
            "    corrections:\n"
            "      - {where: {other_code: 902011}, set: {other_code: 902001}, reason: A slip.}\n"
        )
    assert run_foundation(lake).failures == []
    assert list_today(lake) == LISTED


def test_a_misspelt_field_is_refused(tmp_path):
    path = tmp_path / "source/names.yaml"
    path.parent.mkdir()
    table = "{aliases: {columns: {code: A, name: B, nam: C}}}"
    path.write_text(f"kind: foundation\ntitle: Names\ntables: {table}")
    with pytest.raises(SpecError, match=r"no field 'nam'\. Did you mean 'name'"):
        load_spec(path)


def test_live_events_ahead_of_every_list_are_loaded_and_outlast_a_new_layout(lake, mirror):
    write_live_events(mirror, [*EVENTS, *SPLIT])
    run_foundation(lake).raise_failures()
    assert list_today(lake) == LISTED_AFTER_SPLIT
    (mirror / "istat/situas_report129.json").write_text(
        '{"resultset": [{"TIPO": "ES", "CODICE": "1"}]}'
    )
    assert run_foundation(lake).failures == []
    assert list_today(lake) == LISTED_AFTER_SPLIT
    assert list(list_failed(lake)) == ["istat_territori_variazioni_live"]
    assert not run_foundation(lake).has_work


@pytest.mark.parametrize(
    ("events", "comuni"), [(EVENTS, LISTED_AFTER_SPLIT), ([*EVENTS, *SPLIT], LISTED)]
)
def test_live_reports_that_disagree_wait_for_each_other(new_lake, mirror, events, comuni, caplog):
    write_live_events(mirror, events)
    write_live_list(mirror, comuni)
    assert run_foundation(new_lake).failures == []
    assert list_today(new_lake) == LISTED
    assert "(901000)" in caplog.text
    write_live_events(mirror, [*EVENTS, *SPLIT])
    write_live_list(mirror, LISTED_AFTER_SPLIT)
    run_foundation(new_lake).raise_failures()
    assert list_today(new_lake) == LISTED_AFTER_SPLIT


def test_the_first_run_over_http_survives_every_other_address_failing(empty_lake, mirror, tmp_path):
    served = {
        "territori_1991": "ElencoUnitaAmministrative1991.csv",
        "territori_variazioni": EVENTS_FILE.format("2020-01-01"),
        "territori_elenco": "situas_report61_comuni_2020-01-01.csv",
    }
    handler = partial(SimpleHTTPRequestHandler, directory=mirror / "istat")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}"
        registry = shutil.copytree(BUNDLED / "registry", tmp_path / "registry")
        for path in registry.glob("*/territori_*.yaml"):
            url = f"url: {root}/{served.get(path.stem, 'absent.csv')}"
            path.write_text(re.sub(r"url: \S+", url, path.read_text()))
        lake = replace(empty_lake, settings=replace(empty_lake.settings, registry=registry))
        entries = [e for spec in Registry(lake.settings).load_foundation() for e in spec.files]
        assert all(entry.address.startswith(root) for entry in entries if entry.address)
        try:
            assert run_foundation(lake).failures == []
        finally:
            server.shutdown()
    assert list_today(lake) == LISTED


DELTA = "(SELECT id FROM silver.territories WHERE label = 'Delta')"
FAULTS = {
    "code_with_two_holders": "UPDATE silver.territory_identifiers SET identifier = '901003'"
    " WHERE identifier = '902001'",
    "dates_unlike_codes": "UPDATE silver.territories SET valid_to = '2020-01-01'"
    f" WHERE id = {DELTA}",
    "days_without_name": "UPDATE silver.territory_names SET valid_from = '2000-01-01'"
    f" WHERE territory_id = {DELTA}",
    "days_without_parent": "DELETE FROM silver.territory_containments"
    f" WHERE member_id = {DELTA} AND valid_to IS NULL",
    "ended_without_successor": "DELETE FROM silver.territory_relationships",
    "inverted_dates": "UPDATE silver.territory_names SET valid_to = '1990-01-01'",
    "overlapping_codes": "UPDATE silver.territory_identifiers SET valid_to = NULL"
    " WHERE identifier = '901004'",
    "overlapping_containments": "UPDATE silver.territory_containments SET valid_to = NULL"
    f" WHERE member_id = {DELTA}",
    "overlapping_names": "UPDATE silver.territory_names SET name_type = 'official'",
    "territory_without_code": "DELETE FROM silver.territory_identifiers"
    f" WHERE territory_id = {DELTA}",
}


@pytest.mark.parametrize("assertion", ASSERTIONS)
def test_each_assertion_can_fail(built, assertion):
    with open_lake(built) as lake, lake.db.transaction(force_rollback=True):
        assert find_violations(lake.db) == {}
        lake.db.execute(FAULTS[assertion])
        assert assertion in find_violations(lake.db)
