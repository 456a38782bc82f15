"""The marts' rebuild beside a reader, and the estimate of travel times against ISTAT's.

Run alone, it fits the estimate on the current lake and prints the values for include/dls.yaml.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy.optimize import minimize

from benchmarks.harness import PEERS, Bench, Row, time_call, time_command
from mapslake.db.connection import fetch_value
from mapslake.lake import open_lake
from mapslake.marts.dls.accuracy import PoleTimes
from mapslake.marts.dls.country import Country
from mapslake.marts.method import Travel, read_method

EXAMPLE = """
    SELECT denominazione, popolazione_2024, ato_gas_gestore, num_tabacchi, attractor_level
    FROM gold.comuni_aggregati WHERE ato_gas_id = 'ATO-PIE-01' AND popolazione_2024 > 5000
    ORDER BY popolazione_2024 DESC
"""
# No public file has gas areas, or the population of 2024: the query would find nothing.
FILL_EXAMPLE = """
    UPDATE gold.comuni_aggregati SET popolazione_2024 = popolazione, ato_gas_id =
        CASE codice_provincia WHEN '001' THEN 'ATO-PIE-01' ELSE codice_provincia END;
    ANALYZE gold.comuni_aggregati
"""
# What changes in the mart's sources before each timed rebuild.
REVISE = "UPDATE gold.salute_asl_comuni SET numero_asl = numero_asl + 1"
CHANGES = {
    "a figure of one comune in a hundred changed": f"{REVISE} WHERE codice_istat LIKE '%50'",
    "a figure changed in every row": REVISE,
    "every isochrone changed too": f"{REVISE}; UPDATE gold.isochrone_maps"
    " SET isochrone_60min = ST_Translate(isochrone_60min, 0.001, 0)",
}
IS_REBUILT = """
    SELECT every(num_asl IS NOT DISTINCT FROM numero_asl
        AND mart.isochrone_60min = reach.isochrone_60min)
    FROM gold.comuni_aggregati AS mart JOIN gold.salute_asl_comuni USING (codice_istat)
    JOIN gold.isochrone_maps AS reach USING (codice_istat)
"""
FEWEST_ROWS = """
    SELECT least((SELECT count(*) FROM gold.comuni_aggregati),
        (SELECT count(*) FROM gold.dls_attractors), (SELECT count(*) FROM gold.isochrone_maps))
"""


def measure(bench: Bench) -> Iterator[Row]:
    settings = bench.copy(bench.full)
    with open_lake(settings) as lake, ThreadPoolExecutor() as pool:
        db, counts = lake.db, []
        rebuild = pool.submit(time_command, settings, "run", "marts", "--replay")
        while not rebuild.done():
            counts.append(fetch_value(db, FEWEST_ROWS))
            time.sleep(0.05)
        timing = rebuild.result()
        yield "All marts", f"{timing.seconds:.0f} s, {timing.peak_mb:.0f} MB", "60 s, 1,500 MB"
        seen = f"{len(counts)} queries, no error, at least {min(counts):,} rows"
        yield "A reader meanwhile", seen, "no error, never empty"

        def time_query(query: str) -> float:
            return bench.median(lambda: time_call(lambda: db.execute(query).fetchall()))

        def time_rebuild(change: str) -> float:
            db.execute(change)
            assert not fetch_value(db, IS_REBUILT)
            seconds = time_call(lambda: db.execute("SELECT gold.refresh_comuni_aggregati()"))
            assert fetch_value(db, IS_REBUILT)
            return seconds

        db.execute((PEERS / "text_pivot.sql").read_text())
        pivot = time_query("SELECT peer.refresh()")
        for name, change in CHANGES.items():
            seconds = bench.median(partial(time_rebuild, change))
            yield (
                f"`gold.refresh_comuni_aggregati()`, {name}, beside a pivot of text values",
                f"{seconds:.2f} s against {pivot:.2f} s: {pivot / seconds:.1f} times as fast",
                "5 s; 2 times",
            )
        db.execute(FILL_EXAMPLE)
        yield "Comuni of one gas area", f"{1000 * time_query(EXAMPLE):.1f} ms", "10 ms"
        travel = read_method(settings.registries).travel
        poles = PoleTimes(Country(db), travel)
        error = poles.measure_error(travel, poles.is_held_out)
        yield "Error of the minutes to a pole, held-out provinces", f"{error:.2f} min", "6 min"


def fit_travel(poles: PoleTimes, travel: Travel) -> Travel:
    """Return the values with the least mean absolute error outside the held-out provinces."""

    def write(values: list[float]) -> Travel:
        start, *paces, climb = values
        per_km = dict(zip(travel.minutes_per_km, paces, strict=True))
        changes = {"start_minutes": start, "minutes_per_km": per_km, "minutes_per_100_m": climb}
        return travel.model_copy(update=changes)

    best = minimize(
        lambda values: poles.measure_error(write(list(values)), ~poles.is_held_out),
        [5, 1, 1, 1, 1],
        method="Nelder-Mead",
        bounds=[(0, None)] * 5,
        options={"xatol": 0.002},
    )
    return write(np.round(best.x, 3).tolist())


if __name__ == "__main__":
    with open_lake() as lake:
        travel = read_method(lake.settings.registries).travel
        poles = PoleTimes(Country(lake.db), travel)
        fitted = fit_travel(poles, travel)
        print(fitted)
        for name, among in (("fitted", ~poles.is_held_out), ("held out", poles.is_held_out)):
            count = (among & poles.is_compared).sum()
            print(f"{name}: {poles.measure_error(fitted, among):.2f} minutes on {count} comuni")
