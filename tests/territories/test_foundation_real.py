"""The territories built from ISTAT's real files, against values worked out straight from them."""

import csv
from datetime import date

import pytest

from mapslake.db.connection import fetch_value
from mapslake.lake import open_lake
from mapslake.territories.build.integrity import ASSERTIONS, find_violations
from mapslake.territories.history import History, in_force

ABSENT = "(not in force)"
TODAY = "2026-08-14"


class Atlas:
    """Answers by code and ISO date."""

    def __init__(self, db):
        self.db, self.history = db, History(db)

    def find(self, code, day, scheme="istat"):
        return fetch_value(
            self.db,
            "SELECT territory_id FROM silver.territory_identifiers WHERE scheme = %s"
            " AND identifier = %s AND daterange(valid_from, valid_to) @> %s::date",
            [scheme, code, day],
        )

    def list_codes(self, territory_id, day, scheme="istat"):
        rows = self.db.execute(
            "SELECT identifier FROM silver.territory_identifiers WHERE scheme = %s"
            " AND territory_id = %s AND daterange(valid_from, valid_to) @> %s::date ORDER BY 1",
            [scheme, territory_id, day],
        )
        return [code for (code,) in rows]

    def code(self, territory_id, day, scheme="istat"):
        (code,) = self.list_codes(territory_id, day, scheme) or [ABSENT]
        return code

    def list_names(self, code, day, name_type):
        rows = self.db.execute(
            "SELECT name, language FROM silver.territory_names WHERE name_type = %s"
            " AND territory_id = %s AND daterange(valid_from, valid_to) @> %s::date",
            [name_type, self.find(code, day), day],
        )
        return dict(rows.fetchall())

    def name(self, code, day):
        (name,) = self.list_names(code, day, "official") or [ABSENT]
        return name

    def count(self, level, day):
        return len(self.history.list_in_force(level, date.fromisoformat(day)))

    def map_to(self, level, day):
        return self.history.map_to_areas(level, date.fromisoformat(day))

    def area(self, code, day, level="provincia", scheme="istat"):
        return self.code(int(self.map_to(level, day)[self.find(code, day)]), day, scheme)

    def carry(self, code, day, target):
        """Return the code that a comune has on a later date, or that of its successor."""
        comune = self.find(code, day)
        for change in self.history.changes:
            is_ending = change.kind != "split" and change.predecessor_id == comune
            if is_ending and day < str(change.on_date) and self.code(comune, target) == ABSENT:
                comune = change.successor_id
        return self.code(comune, target)

    def list_changes(self, code, day):
        """Return the date, kind and predecessor of the changes that gave land to a comune."""
        comune = self.find(code, day)
        return sorted(
            (str(c.on_date), c.kind, self.code(c.predecessor_id, date.fromordinal(eve)))
            for c in self.history.changes
            if c.successor_id == comune and (eve := c.on_date.toordinal() - 1)
        )

    def find_at(self, point, day):
        comune = fetch_value(
            self.db,
            "SELECT territory_id FROM silver.territory_boundaries"
            " JOIN silver.territories ON id = territory_id AND type_code = 'comune'"
            " WHERE reference_date = %s AND ST_Contains(geometry, ST_GeomFromText(%s, 4326))",
            [day, f"POINT({point})"],
        )
        return self.code(comune, day)

    def measure(self, level, day, srid):
        """Return the square kilometres of each territory of a level, by id."""
        rows = self.db.execute(
            "SELECT id, ST_Area(ST_Transform(geometry, %s::integer)) / 1e6"
            " FROM silver.territory_boundaries JOIN silver.territories ON id = territory_id"
            " WHERE type_code = %s AND reference_date = %s",
            [srid, level, day],
        )
        return dict(rows.fetchall())


@pytest.fixture(scope="module")
def atlas(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield Atlas(lake.db)


@pytest.fixture(scope="module")
def expected(shared):
    with (shared / "expected/territories.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def select(check, file=""):
        chosen = [row for row in rows if row["check"] == check and file in row["file"]]
        assert chosen
        return {(row["territory"], row["period"]): row["expected"] for row in chosen}

    return select


ANSWERS = {
    ("comuni_in_force", ""): lambda a, _, day: a.count("comune", day),
    ("rows", "Elenco-comuni-italiani"): lambda a, _, day: a.count("comune", day),
    ("rows", "ElencoUnita"): lambda a, _, day: a.count("comune", day),
    ("rows", "report61"): lambda a, _, day: a.count("comune", day),
    ("provinces_and_equivalents", ""): lambda a, _, day: a.count("provincia", day),
    ("name_of_code_on_date", ""): Atlas.name,
    ("name", "2026"): Atlas.name,
    ("code_on_2025-01-01", ""): lambda a, code, day: a.carry(code, day, "2025-01-01"),
    ("code_on_2026-03-01", ""): lambda a, code, day: a.carry(code, day, "2026-03-01"),
    ("istat_code_of_cadastral_code", ""): lambda a, c, day: a.code(a.find(c, day, "catasto"), day),
    ("province_code", ""): lambda a, code, day: a.area(code, day, scheme="uts"),
    ("plate_code", "2026"): lambda a, code, day: a.area(code, day, scheme="sigla"),
    ("plate_code", "2014"): lambda a, c, _: a.code(a.find(c, TODAY), "2014-01-01", "sigla"),
    ("nuts3_2010", ""): lambda a, c, _: a.code(a.find(c, TODAY), "2014-01-01", "nuts"),
    ("regions", ""): lambda a, *_: a.count("regione", "2014-01-01"),
    ("comuni_with_plate_code_NA", ""): lambda a, _, day: (
        a.map_to("provincia", day) == a.find("NA", day, "sigla")
    ).sum(),
    ("local_labour_systems", "2011"): lambda a, *_: a.count("sll2011", TODAY),
    ("local_labour_systems", "2021"): lambda a, *_: a.count("sll2021", TODAY),
    ("sll_of_comune", "2011"): lambda a, c, _: a.area(c, "2011-10-09", "sll2011", "sll2011"),
    ("sll_of_comune", "2021"): lambda a, code, day: a.area(code, day, "sll2021", "sll2021"),
    ("comuni_in_sll", ""): lambda a, code, _: (
        a.map_to("sll2011", TODAY) == a.find(code, TODAY, "sll2011")
    ).sum(),
    ("sll_across_regions", ""): lambda a, _, day: (
        a.map_to("regione", day).groupby(a.map_to("sll2021", day)).nunique() > 1
    ).sum(),
    ("comune_at_lon_lat", ""): Atlas.find_at,
}


@pytest.mark.parametrize(("check", "file"), ANSWERS)
def test_values_are_those_of_the_publishers_files(atlas, expected, check, file):
    wanted = expected(check, file)
    assert {key: str(ANSWERS[check, file](atlas, *key)) for key in wanted} == wanted


def test_boundaries_are_valid_and_cover_italy(atlas, expected):
    for (_, day), area in expected("area_km2", "topojson").items():
        areas = atlas.measure("comune", day, 3035)
        assert len(areas) == int(expected("rows", "topojson")["IT", day])
        assert sum(areas.values()) == pytest.approx(int(area), abs=100)
    for level, file, scheme in (("regione", "Reg0", "istat"), ("provincia", "ProvCM", "uts")):
        for (code, day), area in expected("area_km2", file).items():
            areas = atlas.measure(level, day, 32632)
            found = sum(areas.values()) if code == "IT" else areas[atlas.find(code, day, scheme)]
            assert found == pytest.approx(int(area), abs=1)
    assert fetch_value(
        atlas.db, "SELECT bool_and(ST_IsValid(geometry)) FROM silver.territory_boundaries"
    )


def test_codes_that_come_back_return_to_the_same_comune(atlas):
    codes = atlas.history.codes.query("level == 'comune'").groupby("identifier")["territory_id"]
    assert (len(codes), (codes.size() == 2).sum(), codes.nunique().max()) == (9380, 48, 1)


def test_each_event_that_moves_figures_is_one_relationship(atlas):
    kinds = [change.kind for change in atlas.history.changes]
    assert [kinds.count(kind) for kind in ("merger", "incorporation", "split")] == [327, 21, 15]


@pytest.mark.parametrize(
    "codes",
    [
        {"2000": "092012", "2010": "107003", "2020": "111009", "2026": "119003"},
        {"2000": "090047", "2010": "104017", "2020": "090047", "2026": "113017"},
        {"1994": "016215", "1995": "097080", "2019": "016215"},
        {"2002": "015250", "2005": "015250"},
        {"2009": "041039", "2010": "099023"},
        {"2025": "090", "2026": "112"},
        {"2025": "092", "2026": "118"},
        {"2000": "001", "2026": "001"},
    ],
    ids="Carbonia Olbia Torre Baranzate Novafeltria Sassari Cagliari Torino".split(),  # noqa: SIM905
)
def test_a_territory_keeps_its_id_through_recodings(atlas, codes):
    ids = {atlas.find(code, f"{year}-01-01") for year, code in codes.items()}
    assert len(ids) == 1
    assert None not in ids


@pytest.mark.parametrize(
    ("code", "day", "kind", "predecessors"),
    [
        ("001316", "2017-04-18", "split", ["001028", "001063", "001130", "001265"]),
        ("081025", "2021-02-20", "split", ["081021"]),
        ("058121", "1993-11-05", "split", ["058057"]),
        ("058057", "1995-09-21", "incorporation", ["058121"]),
        ("015027", "2003-03-06", "incorporation", ["015250"]),
        ("041044", "2020-07-01", "incorporation", ["041032"]),
        ("018026", "2023-11-18", "incorporation", ["018002"]),
        ("018094", "2026-01-31", "incorporation", ["018082"]),
        ("025070", "2013-12-28", "merger", ["025042", "025064"]),
        ("025075", "2024-01-22", "merger", ["025002", "025070"]),
        ("024128", "2024-01-22", "merger", ["024044", "024103"]),
        ("024129", "2026-02-21", "merger", ["024027", "024071"]),
    ],
)
def test_land_passes_between_the_right_comuni(atlas, code, day, kind, predecessors):
    assert atlas.list_changes(code, day) == [(day, kind, former) for former in predecessors]


def test_baranzate_has_two_lives_and_no_end(atlas):
    splits = [("2001-12-12", "split", "015027"), ("2004-06-08", "split", "015027")]
    assert atlas.list_changes("015250", TODAY) == splits
    query = "SELECT valid_from, valid_to, end_reason FROM silver.territories WHERE label = %s"
    assert atlas.db.execute(query, ["Baranzate"]).fetchall() == [(date(2001, 12, 12), None, None)]


def test_a_new_comune_with_an_old_name_is_another_comune(atlas):
    assert atlas.find("024103", "2024-01-21") != atlas.find("024128", "2024-01-22")
    assert atlas.find("013019", "2011-10-09") != atlas.find("013250", TODAY)


@pytest.mark.parametrize(
    ("day", "count"),
    [("1991-10-20", 95), ("2001-10-21", 103), ("2011-10-09", 110), ("2025-01-01", 107)],
)
def test_provinces_last_as_long_as_their_comuni(atlas, day, count):
    assert atlas.count("provincia", day) == count


def test_a_comune_changes_region_with_its_province(atlas):
    assert atlas.area("025052", "2017-12-15", "regione") == "05"
    assert atlas.area("030189", "2017-12-16", "regione") == "06"
    assert atlas.area("041033", "2021-06-16", "regione") == "11"
    assert atlas.area("099030", "2021-06-17", "regione") == "08"
    assert set(atlas.map_to("nazione", TODAY)) == {atlas.find("IT", TODAY)}


def test_metropolitan_cities_have_two_codes(atlas):
    for comune, codes in {"001272": ("001", "201"), "118006": ("118", "318")}.items():
        assert (atlas.area(comune, TODAY), atlas.area(comune, TODAY, scheme="uts")) == codes


def test_a_plate_code_names_different_provinces_over_time(atlas):
    assert atlas.code(atlas.find("SU", "2025-01-01", "sigla"), "2025-01-01") == "111"
    assert atlas.code(atlas.find("SU", TODAY, "sigla"), TODAY) == "119"
    assert atlas.code(atlas.find("FO", "1991-10-20", "sigla"), TODAY, "sigla") == "FC"


@pytest.mark.parametrize(
    ("area", "day", "codes"),
    [
        ("015", "2008-01-01", ["ITC45"]),
        ("007", "2014-01-01", ["ITC20"]),
        ("05", "2008-01-01", ["ITD3"]),
        ("05", TODAY, ["ITH3"]),
        ("021", TODAY, ["ITH1", "ITH10"]),
        ("108", TODAY, ["IT108", "ITC4D"]),
        ("099", "2022-01-01", ["ITH59"]),
        ("091", "2025-01-01", ["ITG2E"]),
        ("114", TODAY, []),
        ("118", TODAY, []),
        ("115", TODAY, ["ITG2G"]),
    ],
)
def test_an_area_has_a_nuts_code_while_both_mean_the_same_land(atlas, area, day, codes):
    assert atlas.list_codes(atlas.find(area, day), day, "nuts") == codes


def test_electoral_codes_follow_a_change_of_province(atlas):
    assert atlas.code(atlas.find("1050540010", TODAY, "elettorale"), TODAY) == "028001"
    aggius = atlas.find("113001", TODAY)
    codes = [atlas.code(aggius, day, "elettorale") for day in ("2024-06-09", "2026-01-01")]
    assert codes == ["4200730010", "4201120010"]


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("021008", {"Bolzano": "it", "Bozen": "de"}),
        ("032005", {"Sgonico": "it", "Zgonik": "sl"}),
        ("078157", {}),
        ("021", {"Bolzano": "it", "Bozen": "de"}),
        ("02", {"Valle d'Aosta": "it", "Vallée d'Aoste": "fr"}),
    ],
)
def test_bilingual_names_are_split(atlas, code, parts):
    assert atlas.list_names(code, TODAY, "local") == parts


def test_124_comuni_are_bilingual_and_five_names_are_shared(atlas):
    comuni = atlas.history.list_in_force("comune", date.fromisoformat(TODAY))
    names = in_force(atlas.history.names, date.fromisoformat(TODAY))
    names = names[names["territory_id"].isin(comuni)]
    assert names.query("name_type == 'local'")["territory_id"].nunique() == 124
    official = names.query("name_type == 'official'")["name"]
    shared_names = set(official[official.duplicated()])
    assert shared_names == {"Castro", "Livo", "Peglio", "Samone", "San Teodoro"}


def test_names_are_spelt_as_in_the_lists_and_other_spellings_are_aliases(atlas):
    assert atlas.name("001001", "1991-10-20") == "Agliè"
    assert "Aglie'" in atlas.list_names("001001", TODAY, "alias")
    assert atlas.name("027019", TODAY) == "Jesolo"
    assert "Iesolo" in atlas.list_names("027019", TODAY, "alias")
    assert atlas.name("008063", "2026-01-01") == "Vallecrosia"
    assert atlas.name("018026", "2023-11-17") == "Campospinoso"
    assert atlas.name("018026", "2023-11-18") == "Campospinoso Albaredo"
    assert atlas.name("080", "2001-10-21") == "Reggio di Calabria"


def test_a_former_name_stays_with_its_comune_when_its_code_went_to_another(atlas):
    assert "Pasian Schiavonesco" in atlas.list_names("030009", TODAY, "alias")
    assert "Pasian Schiavonesco" not in atlas.list_names("030015", TODAY, "alias")


def test_the_real_territories_pass_every_assertion(atlas):
    assert len(ASSERTIONS) == 10
    assert find_violations(atlas.db) == {}
