"""A GTFS feed as one row per stop, with its departures on a service date."""

from collections.abc import Mapping
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table

REQUIRED = {"stops.txt", "trips.txt", "stop_times.txt"}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_OPTIONAL = {"stop_name", "location_type"}


def read_gtfs(source: Source, members: Mapping[str, Source]) -> Table:
    feed = _Feed(source, members)
    trips = feed.read("trips.txt", "trip_id", "service_id", "route_id")
    if source.read.route_types:
        routes = feed.read("routes.txt", "route_id", "route_type")
        is_chosen = routes.route_type.isin(map(str, source.read.route_types))
        trips = trips[trips.route_id.isin(routes.route_id[is_chosen])]
    day = source.read.service_date or feed.find_busiest_wednesday(trips)
    trips = trips[trips.service_id.isin(feed.list_services(day))]
    if trips.empty:
        first, last = feed.find_dates()
        raise source.error(
            f"no trip runs on {day}; the feed covers {first} to {last}. "
            "Check `read.service_date` and `read.route_types`."
        )

    calls = feed.read("stop_times.txt", "trip_id", "stop_id", "stop_sequence")
    calls = calls[np.asarray(pc.is_in(pa.array(calls.trip_id), pa.array(trips.trip_id)))]
    order = calls.stop_sequence.astype("int64[pyarrow]").astype(int)
    calls = calls[order < order.groupby(calls.trip_id).transform("max")]
    runs = feed.count_runs().reindex(calls.trip_id, fill_value=1).set_axis(calls.index)
    departures = runs.groupby(calls.stop_id).sum()

    stops = feed.read("stops.txt", "stop_id", "stop_name", "stop_lon", "stop_lat", "location_type")
    if unknown := sorted(set(departures.index) - set(stops.stop_id)):
        raise source.error(f"trips call at stop {unknown[0]!r}, which stops.txt lacks. Add it.")
    # Stations and entrances group the stops, which alone have departures.
    stops = stops[stops.location_type.isin(["", "0"]) | stops.stop_id.isin(departures.index)]
    cells = stops.drop(columns="location_type").set_axis(stops.index + 2)
    cells = cells.rename(columns={"stop_lon": "longitude", "stop_lat": "latitude"})
    counts = departures.reindex(cells.stop_id, fill_value=0).to_numpy()
    cells = cells.assign(departures=counts, service_date=day.isoformat()).astype("str")
    return Table(cells, native=cells[["longitude", "latitude", "departures"]] != "")


class _Feed:
    def __init__(self, source: Source, members: Mapping[str, Source]) -> None:
        self.source, self.members = source, members
        self.weeks = self.read("calendar.txt", "service_id", "start_date", "end_date", *_WEEKDAYS)
        self.changes = self.read("calendar_dates.txt", "service_id", "date", "exception_type")

    def read(self, name: str, *columns: str) -> pd.DataFrame:
        if name not in self.members:
            return pd.DataFrame(columns=list(columns), dtype="str")
        with self.members[name].open() as stream:
            frame = pd.read_csv(
                stream,
                dtype="str",
                na_filter=False,
                index_col=False,
                usecols=lambda header: header.strip() in columns,
                encoding_errors="replace",
            ).rename(columns=str.strip)
        if missing := sorted(set(columns) - set(frame) - _OPTIONAL):
            raise self.source.error(f"{name} lacks the column {missing[0]!r}, which GTFS requires.")
        frame = frame.reindex(columns=list(columns), fill_value="")
        return pd.DataFrame({name: frame[name].astype("str").str.strip() for name in columns})

    def list_services(self, day: date) -> set[str]:
        text, weeks = f"{day:%Y%m%d}", self.weeks
        is_on = (weeks.start_date <= text) & (text <= weeks.end_date)
        regular = weeks.service_id[is_on & (weeks[_WEEKDAYS[day.weekday()]] == "1")]
        changes = self.changes[self.changes.date == text]
        added, removed = (changes.service_id[changes.exception_type == kind] for kind in "12")
        return {*regular.tolist(), *added.tolist()} - set(removed.tolist())

    def find_dates(self) -> tuple[date, date]:
        dates = pd.concat([self.weeks.start_date, self.weeks.end_date, self.changes.date])
        if dates.empty:
            raise self.source.error("the feed has no calendar, so no trip has a date.")
        return date.fromisoformat(dates.min()), date.fromisoformat(dates.max())

    def find_busiest_wednesday(self, trips: pd.DataFrame) -> date:
        first, last = self.find_dates()
        days = pd.date_range(first, periods=105, freq="W-WED").date
        counts = trips.service_id.value_counts()
        return max(
            (day for day in days if day <= last),
            key=lambda day: counts[counts.index.isin(self.list_services(day))].sum(),
            default=first,
        )

    def count_runs(self) -> pd.Series:
        """Return how often each trip of frequencies.txt runs in a day."""
        spans = self.read("frequencies.txt", "trip_id", "start_time", "end_time", "headway_secs")
        length = pd.to_timedelta(spans.end_time) - pd.to_timedelta(spans.start_time)
        runs = np.ceil(length.dt.total_seconds() / spans.headway_secs.astype(int))
        return runs.astype(int).groupby(spans.trip_id).sum()
