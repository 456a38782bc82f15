"""Hands the computed marts' rows to their queries."""

from mapslake.db.connection import Connection
from mapslake.db.frames import copy_into
from mapslake.marts.definitions import ISOCHRONES
from mapslake.marts.dls.attractors import compute_attractors
from mapslake.marts.dls.country import Country
from mapslake.marts.dls.isochrones import compute_isochrones
from mapslake.marts.dls.travel import TravelTimes
from mapslake.marts.method import Method


def compute_mart(db: Connection, mart: str, method: Method) -> None:
    country = Country(db)
    times = TravelTimes(country, method.travel)
    if mart == ISOCHRONES:
        table, chunks = "isochrones", compute_isochrones(country, times)
    else:
        table, chunks = "attractors", compute_attractors(country, times, method)
    for rows in chunks:
        copy_into(db, f"private.computed_{table}", rows)
