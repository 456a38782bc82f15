"""Every verified dataset in one lake, against figures worked out straight from the files."""

import csv
import re
from dataclasses import dataclass
from functools import cache

import pytest

from mapslake.db.frames import read_frame
from mapslake.lake import open_lake
from mapslake.marts.dls.accuracy import PoleTimes
from mapslake.marts.dls.country import Country
from mapslake.marts.method import read_method
from mapslake.pipeline.plan import plan_run, run_plan
from mapslake.pipeline.report import Request
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.settings import Settings
from mapslake.territories.history import OPEN_END, load_history
from mapslake.territories.resolve.areas import load_areas
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.names import load_names
from tests.registry.test_real_files_checks import CHECKS
from tests.support import query

WHOLE = r"Ital(y|ia)|IT|file|all|feed|Sicilia|(03 )?Lombardia|(08|11|19) .*|004 Cuneo|outside .*"
CELLS = """
    SELECT cell.territory_id, period.label, series.is_total, series.dimensions::text,
           cell.number, cell.text, cell.mark::text
    FROM silver.cells AS cell
    JOIN silver.series ON series.id = series_id
    JOIN silver.variables AS variable ON variable.id = variable_id
    JOIN silver.periods AS period ON period.id = period_id AND period.dataset = variable.dataset
    WHERE variable.dataset = %s AND variable.name = %s AND closed_by IS NULL
"""


@cache
def look_up(history, text):
    """Return the territories with a code or name, the latest first."""
    ids = {
        id
        for role in ("istat", "cadastral")
        for id in load_codes(history).find(role, text, "comune")
    }
    if not text.isdecimal():
        ids |= load_names(history, "comune").find(text)
        ids |= {
            id for level in ("provincia", "regione") for id in load_areas(history).find(level, text)
        }
    return history.territories.loc[sorted(ids)].sort_values(
        "valid_to", ascending=False, kind="stable"
    )


@cache
def list_codes(history):
    return history.describe(history.territories.index, OPEN_END)["codice_istat"]


@pytest.fixture(scope="module")
def lake(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings:
        assert run_plan(settings, plan_run(settings, None, Request())) == []
        with open_lake(settings) as lake:
            yield lake


@pytest.fixture(scope="module")
def expected(shared):
    rows = []
    for name in ("tables", "documents", "mobility", "territories"):
        with (shared / f"expected/{name}.tsv").open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return rows


@pytest.fixture(scope="module")
def read(lake):
    return cache(lambda statement, *parameters: read_frame(lake.db, statement, parameters))


@dataclass
class Probe:
    """Looks up in the lake what one expected row is about."""

    lake: object
    read: object
    dataset: str
    level: str
    row: dict
    period: str | None
    """None for all the dataset's periods."""
    areas: tuple
    """The regions that "the whole file" means, where the dataset has several files."""

    def find_ids(self):
        history, place, level = load_history(self.lake.db), self.row["territory"], self.level
        if re.fullmatch(WHOLE, place) and (level, place) != ("regione", "Lombardia"):
            place = ""
        if not place or place == "Aosta, Trento, Bolzano":
            if not self.areas:
                return None
            regions = history.map_to_areas("regione", OPEN_END.replace(year=2026))
            return regions.index[regions.map(list_codes(history)).isin(self.areas)]
        if place == "Trentino-Alto Adige" and self.dataset == "mef_irpef_regioni":
            return [look_up(history, code).index[0] for code in ("021", "022")]
        code = re.search(r"^(\d{2,6}|IT\w\d)\b|(?<=\()(\d{6}|[A-Z]\d{3})(?=\))", place)
        found = look_up(history, code[0] if code else place.split(" (")[0])
        if "(province" in place:
            provinces = history.map_to_areas("provincia", OPEN_END.replace(year=2026))
            return provinces.index[provinces.isin(found.index)]
        of_level = found[found["type_code"] == level]
        return (of_level if len(of_level) else found).index[:1]

    def cells(self, variable, part=None):
        cells = self.read(CELLS, self.dataset, variable)
        is_wanted = cells["dimensions"].str.contains(f'"{part}"') if part else cells["is_total"]
        if self.period:
            is_wanted = is_wanted & (cells["label"] == self.period)
        if (ids := self.find_ids()) is not None:
            is_wanted = is_wanted & cells["territory_id"].isin(ids)
        return cells[is_wanted]

    def gold(self, variable):
        statement = f"SELECT codice_istat, {variable}::float8 FROM gold.{self.dataset}"
        rows = self.read(f"{statement} WHERE anno = %s", int(self.period[:4]))
        if (ids := self.find_ids()) is not None:
            rows = rows[rows["codice_istat"].isin(list_codes(load_history(self.lake.db))[ids])]
        return rows[variable]

    def count_rows(self, columns):
        statement = f"SELECT {columns} FROM bronze.batches WHERE dataset = %s AND files::text ~ %s"
        return query(self.lake, statement, self.dataset, self.row["file"].split("/")[1])[0][0]


def matches(found, expected):
    """Numbers are compared to the last decimal that the expected one has."""
    if re.fullmatch(r"-?[\d.]+", expected) and not isinstance(found, str):
        decimals = len(expected.partition(".")[2])
        return abs(found - float(expected)) <= 0.5 * 10**-decimals + 1e-6
    return found == expected


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: f"{check.dataset}-{check.file}")
def test_figures_are_those_of_the_file(lake, read, expected, check):
    level = Registry(lake.settings).get(check.dataset).territory.level
    unused, wrong = set(check.measures), []
    for row in (row for row in expected if re.search(check.file, row["file"])):
        description = f"{row['check']} @ {row['territory']} @ {row['period']}"
        for pattern, measure in check.measures.items():
            if re.match(f"({pattern})( @|$)", description):
                unused.discard(pattern)
                period = row["period"] if check.period == "" else check.period
                found = measure(Probe(lake, read, check.dataset, level, row, period, check.areas))
                if not matches(found, row["expected"]):
                    wrong.append(f"{description}: {found}, not {row['expected']}")
                break
    assert (wrong, unused) == ([], set())


def list_datasets(settings):
    specs, _ = Registry(settings).load_all()
    return [spec for spec in specs if isinstance(spec, DatasetSpec)]


def test_the_verified_datasets_are_those_that_loaded_with_no_row_rejected(lake):
    verified = {spec.id for spec in list_datasets(lake.settings) if spec.verified}
    clean = query(
        lake,
        """
        SELECT dataset FROM bronze.batches
        WHERE dataset IN (SELECT dataset FROM silver.periods)
        GROUP BY dataset HAVING bool_and(status = 'loaded' AND rows_rejected = 0)
        """,
    )
    assert {dataset for (dataset,) in clean} == verified
    assert verified == {check.dataset for check in CHECKS}
    for dataset in verified:
        assert query(lake, f"SELECT 1 FROM gold.{dataset} LIMIT 1"), dataset


def test_forty_are_verified_and_four_in_five_need_no_python(tmp_path):
    verified = [spec for spec in list_datasets(Settings(tmp_path)) if spec.verified]
    reads = [[spec.read, *(entry.read for entry in spec.files if entry.read)] for spec in verified]
    assert len(verified) >= 40
    assert sum(any(read.parser for read in own) for own in reads) <= len(verified) / 5


@pytest.mark.parametrize(
    ("dataset", "variable", "code", "value"),
    [
        ("miur_scuole_statali", "infanzia", "022205", None),  # Trento's are not in the list.
        ("miur_scuole_statali", "secondarie_secondo_grado", "069001", 0),
        ("bancaditalia_sportelli", "sportelli", "083090", None),  # One of two San Teodoro.
        ("adm_tabaccherie", "tabaccherie", "069002", None),  # Only its neighbour was searched.
        ("ispra_rifiuti_urbani", "rifiuti_urbani", "001007", None),  # A consortium's figure.
        ("trenord_gtfs", "partenze", "014009", None),
    ],
)
def test_gold_has_zero_only_where_the_source_says_so(lake, dataset, variable, code, value):
    rows = query(lake, f"SELECT anno, {variable} FROM gold.{dataset} WHERE codice_istat = %s", code)
    figures = dict(rows)
    assert figures.get(2013, figures.get(max(figures, default=0))) == value


def test_a_second_run_finds_nothing_new(lake):
    state = "SELECT (SELECT count(*) FROM bronze.batches), (SELECT count(*) FROM silver.loads)"
    before = query(lake, state)
    assert run_plan(lake.settings, plan_run(lake.settings, None, Request())) == []
    assert query(lake, state) == before


def test_the_marts_have_the_published_figures(lake):
    totals = (
        "SELECT count(*), sum(popolazione_2022), sum(popolazione_2023) FROM gold.comuni_aggregati"
    )
    assert query(lake, totals) == [(7_894, 59_030_133, 58_997_201)]
    levels = "SELECT count(*) FROM gold.dls_attractors WHERE centre_level <= 3"
    assert query(lake, f"{levels} GROUP BY centre_level ORDER BY 1") == [(11,), (33,), (93,)]
    counts = "SELECT count(centre_level), count(DISTINCT cluster_id) FROM gold.dls_attractors"
    [(centres, systems)] = query(lake, counts)
    assert 800 <= centres <= 1_050 and 600 <= systems <= 950
    reach = "SELECT comuni_raggiungibili_60min FROM gold.isochrone_maps WHERE denominazione = %s"
    assert all("081" <= code < "090" for code in query(lake, reach, "Messina")[0][0])


def test_estimated_drives_to_the_poles_are_near_the_published_ones(lake):
    travel = read_method(lake.settings.registries).travel
    poles = PoleTimes(Country(lake.db), travel)
    assert (poles.is_compared & poles.is_held_out).sum() > 4_000
    assert poles.measure_error(travel, poles.is_held_out) <= 6
