"""`parse_batch` on the publishers' files."""

import csv
from datetime import date

import pandas as pd
import pytest

from mapslake.bronze.download import download_batches
from mapslake.errors import FileError
from mapslake.lake import open_lake
from mapslake.parse.batch import parse_batch
from mapslake.parsed import ParsedBatch
from mapslake.registry.load import Registry, load_spec
from mapslake.statuses import Status
from mapslake.territories.history import load_history


@pytest.fixture(scope="module")
def lake(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield lake


def parse_all(lake, spec, **request):
    downloads = download_batches(lake, spec, **request)
    assert not downloads.failures
    return {batch.year: parse_batch(lake, spec, batch) for batch in downloads.batches}


def by_code(lake, parsed, variable):
    ids = pd.Index(parsed.figures["territory_id"])
    on_date = parsed.periods["geography_date"].max()
    codes = load_history(lake.db).describe(ids.unique(), on_date)["codice_istat"]
    return parsed.figures[variable].set_axis(codes[ids])


def read_tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def parse(lake, tmp_path, request):
    """Parse a file of the mirror with a spec of the test's own."""

    def parse(file, keys, year=None):
        source, name = file.split("/")
        path = tmp_path / source / f"{request.node.name[5:45]}.yaml"
        path.parent.mkdir(exist_ok=True)
        entry = f"mirror: '{name}', matches: all" + (f", years: {year}" if year else "")
        path.write_text(f"\n        title: Test\n        files: [{{{entry}}}]{keys}")
        return parse_all(lake, load_spec(path))[year]

    return parse


def test_the_2011_census_has_the_legal_population(lake):
    parsed = parse_all(lake, Registry(lake.settings).get("istat_censimento_2011"))[2011]
    population = by_code(lake, parsed, "popolazione")
    assert (len(population), population.sum(), population["082073"]) == (8057, 59_433_744, 10_360)
    parsed.save(lake.storage, 0)
    pd.testing.assert_frame_equal(ParsedBatch.load(lake.storage, 0).figures, parsed.figures)


def test_every_irpef_edition_accounts_for_all_its_rows_and_taxpayers(lake, shared):
    expected = {
        (int(row["period"]), row["check"]): row["expected"]
        for row in read_tsv(shared / "expected/tables.tsv")
        if "su_base_comunale" in row["file"]
    }
    editions = parse_all(lake, Registry(lake.settings).get("mef_irpef"))
    assert set(editions) == {year for year, _ in expected}
    for year, parsed in editions.items():
        assert parsed.count_left_out("rejected") == 0
        assert parsed.rows_loaded + len(parsed.left_out) == int(expected[year, "data rows"])
        for name, check in (
            ("contribuenti", "taxpayers, all rows"),
            ("reddito_imponibile", "taxable income in euro, all rows"),
        ):
            total = parsed.figures[name].sum() + parsed.totals.reindex(columns=[name])[name].sum()
            assert total == int(expected[year, check])
    statuses = editions[2021].figures["reddito_autonomo_status"]
    assert set(statuses) == {Status.observed, Status.suppressed}


def test_seismic_zones_keep_their_published_labels(lake):
    spec = Registry(lake.settings).get("dpc_zone_sismiche")
    found = {}
    for year, parsed in parse_all(lake, spec).items():
        zones = by_code(lake, parsed, "zona_sismica")
        assert zones.str.fullmatch(spec.variables["zona_sismica"].pattern).all()
        found[year] = len(zones), (zones == "1").sum(), zones["058091"]
    assert found == {
        2020: (7904, 700, "2A3A3B"),
        2022: (7904, 737, "2A3A3B"),
        2024: (7899, 800, "2A-3A-3B"),
        2025: (7896, 755, "2A-3A-3B"),
    }


def test_small_files_load_or_name_their_fault(lake, shared):
    for case in read_tsv(shared / "inputs/CASES.tsv"):
        spec = load_spec(shared / "inputs/registry/test" / f"{case['dataset'][5:]}.yaml")
        request = {"year": int(case["year"]), "files": [shared / "inputs" / case["file"]]}
        try:
            (parsed,) = parse_all(lake, spec, **request).values()
            values = by_code(lake, parsed, "valore").dropna()
            rejected = parsed.left_out.query("outcome == 'rejected'")
            faults = " ".join([*rejected["reason"], *values.index[values.index.duplicated()]])
        except FileError as error:
            faults = str(error)
        if case["expected"].startswith("refused: "):
            assert case["expected"].removeprefix("refused: ") in faults, case["file"]
            continue
        assert not faults, case["file"]
        if case["year"] == "2024":  # The others' figures are those after reconciliation.
            pairs = (pair.split("=") for pair in case["expected"].split())
            assert values.to_dict() == {code: float(n) for code, n in pairs}, case["file"]


def test_waste_of_a_consortium_is_grouped(lake, parse):
    keys = """
        read: {member: "*{year}*"}
        territory: {istat: IDComune}
        period: ANNO
        grouped: {Dato riferito a: {not: Comune}}
        variables: {ru: {rule: sum}}
    """
    parsed = parse("ispra/DatiComunali-2010-2013-2017.zip", keys, 2013)
    assert parsed.figures["ru"].sum() == pytest.approx(29_564_522.269)
    assert (parsed.figures["ru_status"] == Status.grouped).sum() == 1152


def test_land_take_has_a_period_for_each_column(parse):
    keys = """
        read: {sheet: Comuni*}
        territory: {istat: PRO_COM}
        variables: {netto: {column: "Incremento netto {year-1}-{year} [ettari]", rule: sum}}
    """
    figures = parse("ispra/consumo_di_suolo_*", keys).figures
    sums = figures.groupby("period")["netto"].sum()
    assert sums.index.tolist() == [str(year) for year in range(2016, 2025)]
    assert sums["2024"] == pytest.approx(7850.37)


def test_sdmx_population_keeps_the_printed_totals_apart(parse):
    keys = """
        territory: {istat: REF_AREA}
        period: {column: TIME_PERIOD, length: year}
        variables: {popolazione: {column: OBS_VALUE, type: integer, rule: sum}}
    """
    parsed = parse("istat/sdmx_22_289_population_2022_2023.csv", keys)
    expected = {"2022": 59_030_133, "2023": 58_997_201}
    assert parsed.figures.groupby("period")["popolazione"].sum().to_dict() == expected
    assert parsed.totals.groupby("period")["popolazione"].max().to_dict() == expected
    assert parsed.rows_loaded + len(parsed.left_out) == 16_084


def test_sdmx_ages_are_a_dimension_with_estimates_marked(parse):
    keys = """
        territory: {istat: REF_AREA}
        period: TIME_PERIOD
        dimensions: {eta: {column: AGE, total: TOTAL}}
        variables: {popolazione: {column: OBS_VALUE, type: integer, rule: sum}}
    """
    figures = parse("istat/sdmx_22_289_aglie_by_age.csv", keys).figures
    assert figures.query("period == '2025' and eta != 'TOTAL'")["popolazione"].sum() == 2585
    assert (figures["popolazione_status"] == Status.provisional).sum() == 102


def test_sexes_in_the_headers_become_a_dimension(lake, parse):
    keys = """
        territory: {istat: Codice comune}
        period: {found_in: title, length: year}
        dimensions: {sesso: {total: Totale}}
        variables: {nati: {column: "Nati vivi - {sesso}", type: integer, rule: sum}}
    """
    parsed = parse("istat/P2_2025_it_Comuni.csv", keys)
    assert sorted(by_code(lake, parsed, "nati")["028001"]) == [52, 59, 111]
    assert parsed.periods["period"].tolist() == ["2025"]


def test_income_classes_get_the_total_that_the_file_lacks(lake, parse):
    keys = """
        territory: {level: regione, name: Regione}
        period: {shift: -1}
        blank: suppressed
        dimensions:
          classe: {column: Classi di reddito complessivo in euro, total: tutte, add_total: true}
        variables: {contribuenti: {column: Numero contribuenti, type: integer, rule: sum}}
    """
    parsed = parse("mef/REG_tipo_reddito_2024.csv", keys, 2024)
    parsed.figures = parsed.figures.query("classe == 'tutte' and period == '2023'")
    assert by_code(lake, parsed, "contribuenti")["03"] == 7_542_193


def test_postcodes_are_summed_by_comune(lake, parse):
    keys = """
        territory: {istat: Codice Istat Comune}
        rows: parts
        variables: {contribuenti: {column: Numero contribuenti, type: integer, rule: sum}}
    """
    parsed = parse("mef/*subcomunale_CSV_2022.zip", keys, 2022)
    taxpayers = by_code(lake, parsed, "contribuenti")
    assert (len(taxpayers), taxpayers["058091"], parsed.rows_loaded) == (41, 1_925_515, 607)


def test_two_files_of_schools_make_one_complete_list(lake, parse):
    keys = """
        territory: {cadastral: CODICECOMUNESCUOLA}
        period: ANNOSCOLASTICO
        rows: complete_list
        variables:
          primarie:
            aggregate: count
            where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: {matches: SCUOLA PRIMARIA.*}}
    """
    parsed = parse("miur/SCUANA*PAR*.csv", keys)
    schools = by_code(lake, parsed, "primarie")
    assert (schools.sum(), schools["058091"], schools["001168"]) == (1330 + 15, 150, 0)
    assert parsed.periods["period"].tolist() == ["2025/26"]
    assert parsed.periods["geography_date"].iloc[0] > date(2025, 9, 1)


def test_hospitals_are_counted_once_however_many_rows_they_have(lake, parse):
    keys = """
        territory: {istat: Codice Comune}
        period: Anno
        rows: complete_list
        variables:
          strutture: {column: Codice struttura, aggregate: distinct, type: integer, rule: sum}
          letti: {column: Totale posti letto, type: integer, rule: sum}
    """
    parsed = parse("salute/C_17_dataset_18_0_upFile.csv", keys)
    parsed.figures = parsed.figures.query("period == '2019'")
    assert by_code(lake, parsed, "strutture")["058091"] == 61
    assert parsed.figures["letti"].sum() == 209_157
