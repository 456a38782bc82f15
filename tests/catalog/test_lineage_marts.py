from mapslake.pipeline.catalogue import catalogue_job
from mapslake.pipeline.marts import run_marts
from mapslake.pipeline.report import Request
from tests.catalog.lineage_support import TOKEN, Receiver, configure, trace_column, validate_event
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import query


def test_marts_are_in_the_events_and_in_the_catalogue(sample_lake, shared, monkeypatch):
    monkeypatch.setattr("mapslake.catalog.remote.find_allowance", lambda *_: 600)
    with Receiver().running() as receiver, OpenMetadataDouble(shared).running() as double:
        lake = configure(
            sample_lake,
            openlineage_url=receiver.url,
            openlineage_token=TOKEN,
            openmetadata_url=double.url,
            openmetadata_token=TOKEN,
        )
        assert not run_marts(lake).failures
        catalogue_job(lake, "marts", Request())
    assert not query(lake, "SELECT message FROM quality.catalog_faults")
    validate_event(shared, receiver.find("marts.build", "COMPLETE")[0])
    _, (source,), *_ = trace_column(receiver.events, ".gold.comuni_aggregati", "denominazione")
    assert source[1].endswith(".gold.comuni_anagrafica")

    start, end = (
        double.store.find("tables", f"mapslake.{lake.db.info.dbname}.gold.{name}")
        for name in ("comuni_anagrafica", "comuni_aggregati")
    )
    assert double.lineage.edges[start["id"], end["id"]]["columnsLineage"]
    assert "Qualità.silver-validato" in [tag["tagFQN"] for tag in start["tags"]]
