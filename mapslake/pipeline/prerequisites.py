"""Loads what reconciling a user's own figures needs, if the lake lacks it."""

from collections.abc import Iterable

from mapslake.db.connection import fetch_value
from mapslake.lake import Lake
from mapslake.pipeline.report import log
from mapslake.pipeline.run import ensure_territories, run_dataset
from mapslake.registry.load import Registry

CENSUSES = tuple(f"istat_censimento_{year}" for year in (1991, 2001, 2011, 2021))


def prepare_reconciliation(lake: Lake, rules: Iterable[str]) -> None:
    """A census that fails is reported, and leaves the cells that need it `incomplete`."""
    ensure_territories(lake).raise_failures()
    query = "SELECT EXISTS (SELECT FROM silver.weight_editions WHERE weight_kind = 'population')"
    if {"mean", "last"} & {rule.lower() for rule in rules} and not fetch_value(lake.db, query):
        log.info("The lake has no population to weigh by: loading the censuses first.")
        registry = Registry(lake.settings)
        for dataset in CENSUSES:
            run_dataset(lake, registry.get_dataset(dataset))
