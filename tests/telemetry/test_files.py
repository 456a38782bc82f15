"""Files as loggers and people write them."""

import pytest

from mapslake.lake import open_reader
from mapslake.parse.readers import pieces
from tests.support import query

UTC_TIMES = "to_char(observed_at AT TIME ZONE 'UTC', 'HH24:MI'), value, flag"
LONG = "long: {tag: tag, value: value}\ntags: {a: , 'm*': }\n"
NIGHT = ["01:30,1", "02:00,2", "02:30,3", "02:00,4", "02:30,5", "03:00,6"]
IN_UTC = [
    (at, value, "ok")
    for value, at in enumerate(["23:30", "00:00", "00:30", "01:00", "01:30", "02:00"], 1)
]


@pytest.mark.parametrize("order", [range(6), range(5, -1, -1), [0, 1, 3, 2, 4, 5]])
def test_the_doubled_hour_is_read_from_the_order_of_rows(make_feed, order):
    feed = make_feed()
    assert not feed.deliver("time,a\n" + "".join(f"31/10/2021 {NIGHT[n]}\n" for n in order))
    assert feed.gold(columns=UTC_TIMES) == IN_UTC


def test_a_long_file_in_pieces_gives_the_same_samples_and_row_numbers(make_feed, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 130)
    rows = [f"2021-10-31 {r[:5]};{tag};{r[6:]},0\n" for r in NIGHT for tag in ("a", "m1", "other")]
    feed = make_feed(LONG + "checks: {max_rejected: 10}")
    assert not feed.deliver("Export\n\nTime;Tag;Value\n" + "".join(rows) + "2021-11-01;a;oops\n")
    assert feed.gold(columns=UTC_TIMES)[:6] == feed.gold("m1", columns=UTC_TIMES) == IN_UTC
    assert feed.deliveries("rows_loaded, rows_set_aside, rows_rejected") == [(12, 6, 1)]
    left_out = "SELECT row_number, reason FROM quality.left_out_rows WHERE batch_id = %s ORDER BY 1"
    assert query(feed.lake, left_out, *feed.deliveries()[0]) == [
        (22, "in 'Value', 'oops' is not a number."),
        (None, "6 rows: 'other' is no tag of the spec."),
    ]


def test_a_doubled_hour_written_once_is_flagged(make_feed):
    feed = make_feed()
    feed.deliver("time,a\n2021-10-31 01:00,1\n2021-10-31 02:00,2\n2021-10-31 03:00,3\n")
    assert [flag for _, flag in feed.gold()] == ["ok", "ambiguous_time", "ok"]


def test_a_spreadsheets_day_numbers_keep_their_time_of_day(make_feed):
    feed = make_feed()
    assert not feed.deliver("time;a\n45311;1\n45311,0416666667;2\n45311,75;3\n")
    local = "to_char(observed_at AT TIME ZONE 'Europe/Rome', 'YYYY-MM-DD HH24:MI:SS.US')"
    assert feed.gold(columns=local) == [(f"2024-01-20 {h:02}:00:00.000000",) for h in (0, 1, 18)]


def test_offsets_and_other_spellings_of_time(make_feed):
    times = [
        "2024-01-20T00:00:00Z",
        "2024-01-20T03:00+02:00",
        "20/01/2024 3.00",
        "20/1/24 12:30 PM",
    ]
    feed = make_feed()
    assert not feed.deliver("time,a\n" + "".join(f"{t},1\n" for t in [*times, "2024-01-20 24:00"]))
    found = [at for at, *_ in feed.gold(columns=UTC_TIMES)]
    assert found == ["00:00", "01:00", "02:00", "11:30", "23:00"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time,a\n2021-03-28 01:00,1\n2021-03-28 02:00,1\n", "row 3: its time does not exist"),
        ("time,a\n2021-03-20 01:00,1\n2021-03-20 25:00,1\n", "row 3: '2021-03-20 25:00' is not"),
        ("time,a\n01/02/2021 01:00,1\n", "date_format"),
        ("time,a\n2021-02-01 01:00,1.234\n", "decimal"),
        ("when,a\n2021-02-01 01:00,1\n", "no column 'time'"),
        ("time,c\n2021-02-01 01:00,1\n", "no column 'a'"),
        ("time,a\nnever,1\n", "'never' is not a date"),
        ("time,a\n", "No cell"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make_feed, text, cause):
    feed = make_feed()
    assert cause in feed.deliver(text)
    assert feed.deliveries("status") == [("failed",)]
    assert not feed.deliver()


def test_files_of_one_delivery_may_overlap_and_conflicts_are_flagged(make_feed):
    feed = make_feed()
    one = "time,a\n2024-01-20,1\n2024-01-21,2\n2024-01-22,3\n"
    assert not feed.deliver(one, "time,a\n2024-01-20,1\n2024-01-21,7\n2024-01-22,#N/A\n")
    assert feed.gold() == [(1, "ok"), (7, "duplicate"), (3, "ok")]
    assert len(feed.deliveries()) == 1


def test_the_reader_finds_no_personal_value_anywhere(make_feed):
    feed = make_feed(LONG + "personal: Holder\nchecks: {max_rejected: 90}")
    good = "".join(f"2024-01-{day},m1,1,Anna Segreta\n" for day in range(13, 20))
    bad = (
        "2024-01-21,m1,Segreta\nSegreta,m1,1,x\n2024-01-22,Segreta,1,x\n2024-01-23,m1,1,Segreta,x\n"
    )
    assert not feed.deliver("time,tag,value,HOLDER\n" + good + bad)
    assert feed.deliver(good)  # With no header.
    with open_reader(feed.lake.settings) as db:
        tables = db.execute(
            "SELECT table_schema || '.' || table_name FROM information_schema.tables"
            " WHERE table_schema IN ('bronze', 'silver', 'gold', 'quality', 'datastore')"
        ).fetchall()
        assert (f"gold.{feed.spec.id}",) in tables
        for (table,) in tables:
            assert not db.execute(f"SELECT FROM {table} t WHERE t::text ~* 'segreta'").rowcount


def test_a_personal_column_is_no_tag_however_its_header_is_written(make_feed):
    feed = make_feed("tags: {'*': }\npersonal: Phone")
    assert not feed.deliver("time,a,Phone,Phone\n2024-01-20,1,3331234567,3337654321\n")
    assert query(feed.lake, f"SELECT tag FROM gold.{feed.spec.id}") == [("a",)]
    feed.describe("tags: {a: {column: tax_code}}\npersonal: Tax code")
    assert "calls it personal" in feed.deliver("time,Tax code\n2024-01-20,12345678901\n")


def test_an_impossible_time_is_not_taken_for_midnight(make_feed):
    assert "is not a date" in make_feed().deliver("time,a\n30/01/24 25.00,1\n")


def test_a_device_with_coordinates_is_linked_to_its_comune(make_feed, sample_lake):
    [(comune, x, y)] = query(
        sample_lake,
        "SELECT id, ST_X(point), ST_Y(point) FROM silver.territory_boundaries"
        " JOIN silver.territories ON id = territory_id, ST_PointOnSurface(geometry) AS point"
        " WHERE type_code = 'comune' AND territories.valid_to IS NULL"
        " ORDER BY reference_date DESC, id LIMIT 1",
    )
    device = f"devices: {{F1: {{asset: P7, longitude: {x}, latitude: {y}}}}}"
    feed = make_feed("tags: {a: {device: F1, unit: bar}}\n" + device, sample_lake)
    assert not feed.deliver("time,a\n2024-01-20,1\n")
    found = query(feed.lake, "SELECT tag, unit, device, asset, territory_id FROM silver.devices")
    assert found == [("a", "bar", "F1", "P7", comune)]
