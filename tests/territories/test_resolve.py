"""Small tables of keys, resolved against the real territories."""

from datetime import date

import pandas as pd
import pytest
import yaml
from pydantic import ValidationError

from mapslake.errors import SpecError
from mapslake.lake import open_lake
from mapslake.periods import Period
from mapslake.registry.territory import TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve import resolve_rows

PESARO, MONTECICCARDO, SETTEVILLE = "041044", "041032", "025075"


@pytest.fixture(scope="module")
def history(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield History(lake.db)


@pytest.fixture(scope="module")
def resolve(history):
    """Resolve columns given by role. Each role's header is its name in capitals."""

    def resolve(period="2024", spec=(), is_list=False, history=history, points=None, **columns):
        keys = pd.DataFrame(columns)
        settings = {role: role.upper() for role in columns} | dict(spec)
        if points:
            keys[["longitude", "latitude"]] = pd.DataFrame(points, dtype=float)
            settings["point"] = {"longitude": "X", "latitude": "Y"}
        keys.index += 2
        found = resolve_rows(
            history, TerritorySpec(**settings), keys, Period.from_label(period), is_list=is_list
        )
        rows = found.rows
        assert rows.index.equals(keys.index)
        assert (rows["reason"] == "").equals(rows["outcome"] == "loaded")
        return found

    return resolve


@pytest.fixture(scope="module")
def place(history, resolve):
    """Return for each row its territory's code if it is loaded, else its outcome and area."""

    def place(*arguments, **keys):
        found = resolve(*arguments, **keys)
        ids = pd.Index(found.rows["territory_id"].dropna().unique())
        codes = history.describe(ids, found.geography_date)["codice_istat"]
        return [
            f"{row.outcome} {codes.get(row.territory_id, '')}".removeprefix("loaded").strip()
            for row in found.rows.itertuples()
        ]

    return place


@pytest.mark.parametrize("code", ["058091", "58091", "58091.0", "58091,0", '="058091"', "12058091"])
def test_istat_code_in_any_form(place, code):
    assert place(istat=[code]) == ["058091"]


@pytest.mark.parametrize("code", ["999999", "58091.5", "03058091", "0", "Roma", "-58091", "9" * 99])
def test_unknown_code_is_rejected_with_its_column_and_value(resolve, code):
    row = resolve(istat=[code]).rows.iloc[0]
    assert (row["outcome"], row["reason"]) == ("rejected", f"ISTAT {code!r} names no comune.")


def test_empty_key_is_rejected_with_its_column(resolve):
    assert resolve(istat=["058091", ""]).rows["reason"][3].endswith("ISTAT is empty.")


def test_no_rows_is_no_error(resolve):
    assert resolve(istat=pd.Series([], dtype="str")).rows.empty


def test_code_in_two_columns(place):
    assert place(istat_province=["58", "1"], istat=["91", "001272"]) == ["058091", "001272"]
    assert place(electoral_province=["54"], electoral=["10"]) == ["028001"]


def test_other_codes(place):
    assert place(cadastral=["h501", "E667", "M312"]) == ["058091", "017092", "017092"]
    assert place(electoral=["1050540010", "540010"]) == ["028001", "028001"]


def test_code_of_another_date_resolves_and_does_not_move_the_date(place, resolve):
    assert place("2024", istat=["104017", "118006"]) == ["090047", "092009"]
    assert resolve("2024", istat=["104017"]).geography_date == date(2024, 12, 31)


def test_codes_alone_need_no_names(history, resolve):
    fresh = History(history.db)
    resolve(istat=["058091", "Totale", "999999"], history=fresh)
    assert "names" not in vars(fresh)


@pytest.mark.parametrize(
    ("name", "province", "code"),
    [
        ("None", "TO", "001168"),
        ("Napoli", "NA", "063049"),
        ("Samone", "TO", "001235"),
        ("Samone", "Trento", "022165"),
        ("Castro", "75", "075096"),
        ("Livo (CO)", "", "013130"),
        ("FORLI'", "FO", "040012"),
        ("SANT`ANGELO LOMELLINA", "PAVIA", "018144"),
        ("Reggio nell’Emilia", "RE", "035033"),
        ("REGGIO CALABRIA", "", "080063"),
        ("S. Giovanni Persiceto", "BO", "037053"),
        ("Bozen", "BZ", "021008"),
        ("MERANO * MERAN", "", "021051"),
        ("Bozen-Bolzano", "Alto Adige", "021008"),
        ("Lonato", "BS", "017092"),
        ("Girgenti", "", "084001"),
        ("Monza", "MI", "108033"),
        ("Comune di Roma", "Città metropolitana di Roma Capitale", "058091"),
        ("Roma (a)", "", "058091"),
        ("PATERNO'", "", "087033"),
        ("Tre Ville", "", "022247"),
        ("FUNES .VILLNOESS.", "BZ", "021033"),
        ("SAN PANCRAZIO-SANKT PANKRAZ", "", "021084"),
        ("PRIMIERO SAN MARTINO DI CASTRO", "", "022245"),
        ("Patern\ufffd", "", "087033"),
        ("CANT?", "CO", "013041"),
        ("Rom?", "", "rejected"),
        ("Bastia", "CN", "004014"),
        ("Bastia", "", "rejected"),
        ("Merano-Bolzano", "", "rejected"),
        ("Livo", "", "rejected"),
        ("PATERNO", "", "rejected"),
        ("Calliano", "", "rejected"),
        ("Roma", "MI", "rejected"),
        ("Milamo", "MI", "rejected"),
        ("Roma-Milano", "", "rejected"),
        ("-", "", "rejected"),
    ],
)
def test_name_with_province(place, name, province, code):
    assert place(name=[name], province=[province]) == [code]


def test_region_tells_namesakes_apart(place):
    assert place(name=["Castro"] * 2, region=["Puglia", "03"]) == ["075096", "016065"]


def test_namesake_with_its_own_row_under_another_name_is_ruled_out(place):
    assert place(name=["Calliano", "Calliano Monferrato"]) == ["022035", "005014"]
    assert place(name=["Livo", "Livo"], province=["CO", ""]) == ["013130", "rejected"]


def test_name_of_a_comune_and_its_successor_follows_the_files_own_geography(place):
    assert place("2020", name=["Sovizzo"]) == ["024103"]
    assert place("2024", name=["Sovizzo"]) == ["024128"]
    assert place("2024", name=["Sovizzo", "Gambugliano"]) == ["024103", "024044"]
    assert place("2010", name=["Sovizzo", "Setteville"]) == ["024128", SETTEVILLE]
    mixed = ["Sovizzo", "Gambugliano", "Setteville", "Santa Caterina d'Este"]
    assert place("2024", name=mixed)[:2] == ["024103", "024044"]


def test_unknown_code_falls_through_to_the_next_key(place):
    assert place(istat=["017566"], cadastral=["E667"]) == ["017092"]
    assert place(istat=["N/D", "058091"], name=["Milano", "Rma"]) == ["015146", "058091"]


def test_keys_that_name_different_comuni_are_rejected(resolve, place):
    reason = resolve(istat=["058091"], name=["Milano"]).rows["reason"][2]
    assert reason == "ISTAT '058091' is Roma (058091), but NAME 'Milano' is Milano (015146)."
    assert place(istat=["058091"], cadastral=["F205"]) == ["rejected"]
    assert place(istat=["058091"], name=["Milano"], province=["RM"]) == ["058091"]
    assert place("2015", istat=["078108"], name=["Corigliano-Rossano"]) == ["078108"]


def test_totals_and_higher_levels(place):
    codes = ["Totale", "TOTALE ITALIA", "IT", "ITC1", "IT108", "ITD10", "058", "ITC", "Estero"]
    assert place(istat=codes) == [
        *("total", "total", "total", "total 01", "total 108", "total 021", "total 058"),
        *("set_aside", "set_aside"),
    ]
    names = ["Totale", "Totale Lazio", "Provincia di Roma", "Piemonte", "Molise", "Totale vari"]
    assert place(name=names, province=["TO", "", "", "", "", ""]) == [
        *("total 001", "total 12", "total 058", "total 01", "070039", "rejected")
    ]


def test_short_code_is_a_total_only_where_nothing_says_otherwise(place):
    assert place(istat=["058", "12"], name=["Roma", "Milano"]) == ["total 058", "rejected"]
    assert place(is_list=True, istat=["058", "Totale"]) == ["rejected", "total"]
    assert place(is_list=True, name=["Lazio"]) == ["rejected"]


def test_place_abroad_is_not_taken_for_its_italian_namesake(place):
    assert place(name=["Lugo", "Lugo"], province=["EE", "RA"]) == ["set_aside", "039012"]


def test_only_rows_with_figures_of_their_own_count_towards_totals(resolve):
    rows = resolve(name=["Estero", "Nord-ovest", "Vas", "Setteville"]).rows
    assert rows["is_in_totals"].tolist() == [True, False, False, True]


def test_provinces(place):
    names = ["BAT", "PESARO", "Monza Brianza", "NA", "AL", "Verbania", "P.A. Trento", "Lazio"]
    assert place("2020", {"level": "provincia"}, name=names) == [
        *("110", "041", "108", "063", "006", "103", "022", "total 12")
    ]
    assert place("2020", {"level": "provincia"}, istat=["1", "215", "ITC45", "ITC4C", "ITG2H"]) == [
        *("001", "015", "015", "015", "111")
    ]


def test_trento_and_bolzano_stand_in_for_their_region(resolve, place):
    level = {"level": "regione"}
    names = ["Trentino Alto Adige(P.A.Bolzano)", "Trento", "Friuli V.G.", "Valle d'Aosta"]
    assert place(spec=level, name=names) == ["021", "022", "06", "02"]
    assert place(spec=level, nuts=["ITH1", "ITD2", "ITE4", "ITI4"]) == ["021", "022", "12", "12"]
    assert place(spec=level, istat=["04"] * 2, name=["P.A. Bolzano", "P.A. Trento"]) == [
        *("021", "022")
    ]
    found = resolve(spec=level, name=names)
    assert len(found.expected_ids) == 21
    assert found.rows["territory_id"].isin(found.expected_ids).all()

    both = ["Trentino-Alto Adige/Südtirol", "Bolzano/Bozen", "Trento"]
    assert place(spec=level, name=both) == ["04", "set_aside", "set_aside"]
    assert len(resolve(spec=level, name=both).expected_ids) == 20


@pytest.mark.parametrize(("level", "code", "count"), [("sll2011", 106, 611), ("sll2021", 105, 515)])
def test_labour_systems_of_each_edition(resolve, place, level, code, count):
    assert place("2005", {"level": level}, istat=[str(code)], name=["Torino"]) == [f"0{code}"]
    assert len(resolve("2005", {"level": level}, name=["TORINO"]).expected_ids) == count


def test_geography_is_the_fitting_date_nearest_the_period_unless_stated(resolve):
    assert resolve("2020", istat=["025042"]).geography_date == date(2013, 12, 27)
    assert resolve("2010", istat=[SETTEVILLE]).geography_date == date(2024, 1, 22)
    assert resolve("1981", istat=["058091"]).geography_date == date(1991, 10, 20)
    stated = resolve("2010", {"geography": "2019-01-01"}, istat=["025042"])
    assert (stated.geography_date, len(stated.expected_ids)) == (date(2019, 1, 1), 7926)


def test_merged_comunes_own_row_wins(resolve, place):
    codes = ["025042", "025002", SETTEVILLE]
    assert place("2023", istat=codes) == ["set_aside", "set_aside", SETTEVILLE]
    found = resolve("2023", istat=codes)
    assert found.geography_date == date(2024, 1, 22)
    assert "Setteville (025075)" in found.rows["reason"][2]


def test_absorbed_comune_loads_where_the_file_predates_the_incorporation(resolve, place):
    assert place("2024", istat=[PESARO, MONTECICCARDO]) == [PESARO, MONTECICCARDO]
    assert resolve("2024", istat=[PESARO, MONTECICCARDO]).geography_date == date(2020, 6, 30)
    assert place("2010", istat=["015250", "015027"]) == ["015250", "015027"]


@pytest.mark.parametrize(
    ("to", "result"), [(None, "rejected"), ("ignored", "set_aside"), (MONTECICCARDO, MONTECICCARDO)]
)
def test_absorbed_comune_in_a_later_file_needs_a_correction(place, to, result):
    corrections = [{"istat": MONTECICCARDO, "to": to, "reason": "Checked"}] if to else []
    codes = [PESARO, MONTECICCARDO, SETTEVILLE, "024128"]
    assert place("2024", {"corrections": corrections}, istat=codes)[:2] == [PESARO, result]


def test_list_takes_its_period_and_counts_each_row_in_its_successor(resolve, place):
    codes = ["025042", "025002", SETTEVILLE, MONTECICCARDO, PESARO]
    assert place("2024", is_list=True, istat=codes) == [SETTEVILLE] * 3 + [PESARO] * 2
    assert place("2015", is_list=True, istat=codes[:2]) == ["025070", "025002"]
    assert resolve("2024", is_list=True, istat=codes[:1]).geography_date == date(2024, 12, 31)


def test_list_that_uses_a_later_comune_counts_its_parts_in_it(resolve, place):
    codes = ["025042", SETTEVILLE]
    assert place("2011", is_list=True, istat=codes) == [SETTEVILLE] * 2
    assert len(resolve("2011", is_list=True, istat=codes).expected_ids) == 8092 - 2


def test_covers(resolve, place):
    assert len(resolve("2024", {"covers": ["Molise", "TS"]}, istat=["070006"]).expected_ids) == 142
    provinces = resolve("2024", {"covers": "03", "level": "provincia"}, istat=["15"])
    assert len(provinces.expected_ids) == 12
    assert place("2024", {"covers": "Molise"}, name=["Italia"]) == ["set_aside"]
    trento = resolve("2024", {"covers": "TN", "level": "regione"}, name=["Trento"])
    assert trento.expected_ids.tolist() == trento.rows["territory_id"].tolist()
    with pytest.raises(SpecError, match="Padania"):
        resolve("2024", {"covers": "Padania"}, istat=["070006"])


def test_covers_takes_comuni_and_tells_namesakes_apart(resolve, place):
    altino = resolve("2024", {"covers": "069001"}, name=["Altino"])
    assert altino.expected_ids.tolist() == altino.rows["territory_id"].tolist()
    assert place("2024", {"covers": "Sicilia"}, name=["San Teodoro"]) == ["083090"]
    assert place("2024", {"covers": "Molise"}, name=["San Teodoro"]) == ["rejected"]


def test_corrections(resolve, place):
    corrections = [
        {"istat": 0, "to": "set_aside", "reason": "No valid comune"},
        {"istat": ["17566", "058091"], "to": "017092", "reason": "Misprint"},
        {"istat": "Somma", "to": "total", "reason": "The printed total"},
    ]
    codes = ["000000", "017566", "58091", "SOMMA", "15146"]
    assert place(spec={"corrections": corrections}, istat=codes) == [
        *("set_aside", "017092", "017092", "total", "015146")
    ]
    with pytest.raises(SpecError, match="999999"):
        resolve(spec={"corrections": [{"istat": 1, "to": 999999, "reason": "?"}]}, istat=["1"])


def test_suggestion_can_be_pasted_as_a_correction(resolve, place):
    keys = {"name": ["Milamo", 'x": {y'], "province": ["MI", ""]}
    corrections = yaml.safe_load("\n".join(resolve(**keys).rows["suggestion"]))
    assert place(spec={"corrections": corrections}, **keys) == ["015146", "set_aside"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"province": "P"}, "give a column"),
        ({"name": "N", "istat_province": "P"}, "needs istat"),
        ({"cadastral": "C", "level": "regione"}, "key of comuni"),
        ({"istat": "C", "corrections": [{"istat": 0, "to": "set_aside"}]}, "reason"),
        ({"istat": "C", "corrections": [{"to": "total", "reason": "All"}]}, "needs the value"),
        ({"istat": "C", "corrections": [{"name": "A", "to": 1, "reason": "B"}]}, "uses name"),
    ],
)
def test_spec_that_cannot_work_is_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        TerritorySpec(**settings)


def test_points_on_land_at_sea_and_abroad(place):
    points = {
        (12.4922, 41.8902): "058091",  # the Colosseum
        (14.2400, 40.8270): "063049",  # just off Napoli
        (13.7650, 45.6545): "032006",  # in the harbour of Trieste
        (14.1500, 40.6500): "rejected",  # in the middle of the gulf
        (9.0300, 45.8360): "set_aside",  # Chiasso, beside the border
        (13.6400, 45.9560): "set_aside",  # Nova Gorica
        (7.5100, 43.7860): "set_aside",  # Menton
        (12.4470, 43.9360): "set_aside",  # San Marino
        (41.8902, 12.4922): "rejected",
        (0, 0): "rejected",
        (792000, 4640000): "rejected",
        (None, None): "rejected",
    }
    assert place(is_list=True, points=list(points)) == list(points.values())


def test_point_goes_to_the_comune_of_its_date(place):
    quero, misiliscemi = [(11.931, 45.923)], [(12.56, 37.92)]
    assert [
        place(year, is_list=True, points=quero) for year in ("2012", "2014", "2023", "2024")
    ] == [*(["025042"], ["025070"], ["025070"], [SETTEVILLE])]
    assert place("2020", is_list=True, points=misiliscemi) == ["081021"]
    assert place("2021-03", is_list=True, points=misiliscemi) == ["081025"]
    assert place("2024", {"level": "provincia"}, is_list=True, points=quero) == ["025"]


def test_point_serves_only_where_names_do_not(place):
    castro_le, roma, chiasso = (18.425, 40.008), (12.4922, 41.8902), (9.03, 45.836)
    assert place(
        is_list=True,
        name=["Milano", "Castro", "Castro", "Trastevere", "Trastevere", "Ponte Chiasso"],
        province=["", "", "", "RM", "MI", "CO"],
        points=[roma, castro_le, roma, roma, roma, chiasso],
    ) == ["015146", "075096", "rejected", "058091", "rejected", "rejected"]
