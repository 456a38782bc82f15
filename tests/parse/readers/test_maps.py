"""Maps and timetables."""

import io
import json
import zipfile

import pytest

from mapslake.errors import FileError

TRENORD = "trenord/trenord_gtfs_202605.zip"
TRENTO = "trentino-trasporti/google_transit_urbano_tte_20260629.zip"


def test_a_shapefile_in_metres_comes_out_in_degrees(read_real):
    table = read_real("istat/Reg01012025_g.zip")
    west, south, east, north = table.geometry.total_bounds.round()
    assert (len(table.cells), west, south, east, north) == (20, 7, 35, 19, 47)
    assert table.geometry.index.equals(table.cells.index)


def test_topojson_has_a_shape_per_comune(read_real):
    table = read_real("istat/italy_istat_municipalities_4326_500m_2026.topojson")
    assert table.cells["com_istat_code"].nunique() == len(table.geometry) == 7896


def test_hospitals_have_their_points_as_columns(read_real):
    table = read_real("eurostat/healthcare_IT_20200416.geojson")
    assert table.cells["cap_beds"].replace("", "0").astype(int).sum() == 210_907
    assert table.cells["longitude"].astype(float).tolist() == table.geometry.x.tolist()


def test_metres_with_no_projection_are_refused_until_it_is_named(read):
    point = {"geometry": {"type": "Point", "coordinates": [500_000, 0]}, "properties": None}
    text = json.dumps({"type": "FeatureCollection", "features": [point, {"geometry": None}]})
    with pytest.raises(FileError, match=r"read\.crs"):
        read(text)
    longitude, nowhere = read(text, crs="EPSG:32632").cells["longitude"]
    assert (float(longitude), nowhere) == (pytest.approx(9), "")


@pytest.mark.parametrize(
    ("feed", "day", "stop", "departures"),
    [
        (TRENORD, "2026-06-10", "S01066", "240"),
        (TRENORD, "2026-06-02", "S00034", "36"),
        (TRENTO, "2026-07-08", "247", "550"),
        (TRENTO, "2026-08-15", "247", "186"),
    ],
)
def test_departures_follow_the_calendar_and_leave_out_arrivals(
    read_real, feed, day, stop, departures
):
    cells = read_real(feed, service_date=day).cells.set_index("stop_id")
    assert cells.loc[stop, "departures"] == departures


def test_a_day_outside_the_feed_is_not_read_as_no_service(read_real):
    with pytest.raises(FileError, match="covers 2026-06-11 to 2026-09-13"):
        read_real(TRENTO, service_date="2025-01-01")


def test_a_trip_with_a_headway_departs_once_per_run(read):
    members = {
        "stops": "stop_id,stop_lat,stop_lon\nA,45,9\nB,45,9.1",
        "trips": "route_id,service_id,trip_id\nr,s,t",
        "stop_times": "trip_id,stop_id,stop_sequence\nt,A,9\nt,B,10",
        "calendar_dates": "service_id,date,exception_type\ns,20240110,1",
        "frequencies": "trip_id,start_time,end_time,headway_secs\nt,23:00:00,25:00:00,600",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(f"feed/{name}.txt", text)
    cells = read(data.getvalue()).cells
    assert cells["departures"].tolist() == ["12", "0"]
    assert set(cells["service_date"]) == {"2024-01-10"}
