"""Publishers' files, resolved against the real territories."""

from datetime import date
from functools import cache

import pandas as pd
import pytest

from mapslake.lake import open_lake
from mapslake.parse.readers import read_table
from mapslake.periods import Period
from mapslake.registry.reading import ReadSpec
from mapslake.registry.territory import TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve import resolve_rows

IRPEF = "mef/*base_comunale_CSV_{}.*"
IRPEF_CODE = {"istat": ["Codice Istat Comune", "Codice Istat"]}
IRPEF_NAME = {"name": "Denominazione Comune", "province": "Sigla Provincia"}
SEISMIC_NAME = {"name": "Denominazione", "province": "Province"}


@pytest.fixture(scope="module")
def history(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield History(lake.db)


@pytest.fixture(scope="module")
def resolve(history, shared):
    @cache
    def read(pattern):
        (path,) = (shared / "data").glob(pattern)
        return read_table(path, path.name, ReadSpec())

    def resolve(pattern, period, *, where=None, is_list=False, **settings):
        table, spec = read(pattern), TerritorySpec(**settings)
        cells = table.cells.query(where) if where else table.cells
        keys = pd.DataFrame(
            {role: cells[table.find_column(texts)] for role, texts in spec.key_columns.items()}
        )
        for role in {"longitude", "latitude"} & set(keys):
            keys[role] = pd.to_numeric(keys[role], errors="coerce")
        if spec.point == "geometry":
            keys = pd.DataFrame({"longitude": table.geometry.x, "latitude": table.geometry.y})
        return resolve_rows(history, spec, keys, Period.from_label(period), is_list=is_list)

    return resolve


def count_outcomes(found):
    return found.rows["outcome"].value_counts().to_dict()


@pytest.mark.parametrize(
    ("year", "geography", "loaded"),
    [
        (2001, date(2001, 12, 11), 8101),
        (2011, date(2011, 12, 31), 8092),
        (2013, date(2014, 2, 22), 8058),
        (2015, date(2016, 7, 1), 7999),
        (2018, date(2019, 5, 15), 7914),
        (2020, date(2020, 12, 31), 7903),
        (2021, date(2021, 12, 31), 7904),
        (2022, date(2023, 11, 18), 7900),
        (2023, date(2024, 1, 22), 7896),
    ],
)
def test_tax_files_by_every_key(resolve, year, geography, loaded):
    keys = IRPEF_CODE | IRPEF_NAME | {"cadastral": "Codice catastale"}
    found = resolve(IRPEF.format(year), str(year), **keys)
    assert found.geography_date == geography
    assert count_outcomes(found) == {"loaded": loaded} | ({"rejected": 1} if year > 2001 else {})
    assert found.expected_ids.isin(found.rows["territory_id"]).all()


@pytest.mark.parametrize(
    ("pattern", "period", "code", "geography", "count"),
    [
        ("agcom/*250331*", "2025-03-31", "pro_com", date(2025, 3, 31), 7896),
        ("dpc/classificazione2022.csv", "2022", "CodiceIstat", date(2020, 6, 30), 7904),
        ("dpc/classificazione2024.csv", "2024", "COD_ISTAT_COMUNE", date(2024, 1, 21), 7899),
        ("ispra/comuni_pir.csv", "2022", "pro_com", date(2021, 2, 19), 7903),
        ("interno/elenco-codici*", "2020", "CODICE ISTAT", date(2026, 2, 21), 7894),
    ],
)
def test_geography_of_national_files(resolve, pattern, period, code, geography, count):
    found = resolve(pattern, period, istat=code)
    assert (found.geography_date, len(found.expected_ids)) == (geography, count)
    assert count_outcomes(found) == {"loaded": count}


@pytest.mark.parametrize(("year", "on_year", "count"), [(2010, 2014, 340), (2016, 2016, 334)])
def test_regional_file_restated_on_later_comuni(resolve, year, on_year, count):
    settings = {"where": f"anno == '{year}'", "covers": "Emilia-Romagna"}
    found = resolve("arpae/*", str(year), istat="ISTAT_COD", **settings)
    assert (found.geography_date.year, len(found.expected_ids)) == (on_year, count)
    in_two = resolve(
        "arpae/*", str(year), istat="ISTAT_COM", istat_province="ISTAT_PROV", **settings
    )
    assert set(in_two.rows["territory_id"]) == set(found.expected_ids)


def test_file_that_lists_merged_comuni_beside_their_successors(resolve):
    found = resolve("mef/Add_comunale*", "2024", cadastral="CODICE_CATASTALE")
    assert count_outcomes(found) == {"loaded": 7896, "set_aside": 6}
    assert found.geography_date == date(2024, 12, 31)


def test_sdmx_areas_are_totals(resolve):
    where = "TIME_PERIOD == '2023-01-01'"
    found = resolve("istat/sdmx_22_289_pop*", "2023-01-01", istat="REF_AREA", where=where)
    counts = count_outcomes(found)
    assert (counts["loaded"], counts.get("rejected")) == (7901, None)
    assert found.rows.query("outcome == 'total'")["territory_id"].nunique() == 107 + 20


@pytest.mark.parametrize(
    ("pattern", "period", "keys", "count"),
    [
        ("eurostat/hlth*", "2020", {"level": "regione", "nuts": "geo"}, 21),
        ("mef/REG_*", "2023", {"level": "regione", "name": "Regione"}, 21),
        ("ispra/province_pir.csv", "2022", {"level": "provincia", "istat": "cod_prov"}, 107),
        ("dpc/*20221231.csv", "2022", {"level": "provincia", "nuts": "codice_nuts_3"}, 107),
        ("dpc/*20221231.csv", "2022", {"level": "provincia", "name": "sigla_provincia"}, 107),
        ("interno/elenco-codici*", "2026", {"electoral": "CODICE ELETTORALE"}, 7894),
    ],
)
def test_files_cover_their_level(resolve, pattern, period, keys, count):
    found = resolve(pattern, period, **keys)
    loaded = found.rows.query("outcome == 'loaded'")["territory_id"]
    assert set(loaded) == set(found.expected_ids)
    assert len(found.expected_ids) == count


NAMED_AND_CODED = [
    (IRPEF.format(2001), "2001", {"cadastral": "Codice catastale"}, IRPEF_NAME, False),
    ("dpc/classificazione2022.csv", "2022", {"istat": "CodiceIstat"}, SEISMIC_NAME, False),
    (IRPEF.format(2013), "2013", IRPEF_CODE, IRPEF_NAME, False),
    (IRPEF.format(2023), "2023", IRPEF_CODE, IRPEF_NAME, False),
    (
        "interno/elenco-codici*",
        "2026",
        {"istat": "CODICE ISTAT"},
        {"name": "DESCRIZIONE COMUNE", "province": "SIGLA"},
        False,
    ),
    (
        "regione-lombardia/COMUNI*",
        "2020",
        {"istat": "COD_ISTATN"},
        {"name": "NOME_COM", "province": "NOME_PRO"},
        False,
    ),
    (
        "salute/parafarmacie*",
        "2023",
        {"istat": "CODICECOMUNEISTAT"},
        {"name": "DESCRIZIONECOMUNE", "province": "DESCRIZIONEPROVINCIA"},
        True,
    ),
    (
        "miur/SCUANAAUTSTAT*",
        "2025/26",
        {"cadastral": "CODICECOMUNESCUOLA"},
        {"name": "DESCRIZIONECOMUNE", "province": "PROVINCIA"},
        True,
    ),
]


@pytest.mark.parametrize("has_province", [True, False])
@pytest.mark.parametrize(("pattern", "period", "code", "name", "is_list"), NAMED_AND_CODED)
def test_no_name_leads_to_a_wrong_comune(
    resolve, pattern, period, code, name, is_list, has_province
):
    name = name if has_province else {"name": name["name"]}
    by_code = resolve(pattern, period, is_list=is_list, **code).rows["territory_id"].dropna()
    by_name = resolve(pattern, period, is_list=is_list, **name).rows["territory_id"][by_code.index]
    assert by_name.notna().mean() > 0.99
    assert by_name.dropna().equals(by_code[by_name.notna()])


def test_stations_by_point_agree_with_their_names(resolve):
    point = {"longitude": "Longitudine", "latitude": "Latitudine"}
    by_point = resolve("osm/*", "2016", is_list=True, point=point).rows
    by_name = resolve("osm/*", "2016", is_list=True, name="Comune", province="Provincia").rows
    assert (by_point["territory_id"] == by_name["territory_id"]).mean() > 0.95
    assert by_point["reason"][2].endswith("is abroad.")  # Albonago, above Lugano


def test_hospitals_are_placed_by_their_geometry(resolve):
    found = resolve("eurostat/healthcare*", "2020", is_list=True, point="geometry")
    assert count_outcomes(found) == {"loaded": 1283}
