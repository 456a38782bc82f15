import json

from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from tests.catalog.lineage_support import TOKEN, Receiver, configure, trace_column, validate_event
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import add_spec, query

SPEC = """
kind: telemetry
title: Meters
time: when
long: {tag: point, value: reading}
personal: [intestatario]
tags: {"M*": {unit: m3}}
"""
DELIVERY = """when;point;reading;intestatario
2024-12-31 10:00;M1;5;Mario Rossi
2025-01-01 10:00;M1;7;Mario Rossi
"""


def test_a_series_leads_back_to_its_delivery_without_the_personal_columns(
    empty_lake, tmp_path, shared, monkeypatch
):
    monkeypatch.setattr("mapslake.catalog.remote.find_allowance", lambda *_: 600)
    (tmp_path / "delivery.csv").write_text(DELIVERY)
    with Receiver().running() as receiver, OpenMetadataDouble(shared).running() as double:
        lake = configure(
            add_spec(empty_lake, tmp_path, SPEC, "water/meters"),
            openlineage_url=receiver.url,
            openlineage_token=TOKEN,
            openmetadata_url=double.url,
            openmetadata_token=TOKEN,
        )
        spec = Registry(lake.settings).get_runnable("water_meters")
        assert not run_dataset(lake, spec, Request(files=(tmp_path / "delivery.csv",))).failures
    assert not query(lake, "SELECT message FROM quality.catalog_faults")
    for event in receiver.events:
        validate_event(shared, event)
    _, _, ((namespace, _, header),) = trace_column(receiver.events, ".gold.water_meters", "value")
    assert (namespace, header) == ("file", "reading")

    gold = double.store.find("tables", f"mapslake.{lake.db.info.dbname}.gold.water_meters")
    tags = {tag["tagFQN"] for tag in gold["tags"]}
    assert {"Privacy.personale", "Qualità.silver-validato", "ProfonditaStorica.2-5-anni"} < tags
    assert gold["id"] in [end for _, end in double.lineage.edges]
    sent = f"{json.dumps(receiver.events)} {double.requests}"
    assert "intestatario" not in sent and "Mario" not in sent
