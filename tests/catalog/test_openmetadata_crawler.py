"""The makers' real crawler and profiler, against the double. The first run installs them."""

import logging

import pytest

from mapslake.catalog.openmetadata.crawler import run_crawler
from mapslake.pipeline.catalogue import catalogue_job
from mapslake.pipeline.report import Request
from tests.catalog.lineage_support import SPEC, TOKEN, add_dogs, configure, write_dogs
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import query, run

pytestmark = pytest.mark.services


def test_it_profiles_gold_as_the_reader_and_spares_edits_secrets_and_people(
    sample_lake, shared, tmp_path, caplog, monkeypatch
):
    caplog.set_level(logging.INFO, "mapslake")
    monkeypatch.setattr("mapslake.catalog.remote.find_allowance", lambda *_: 600)
    write_dogs(tmp_path, 2023, 5, 7)
    write_dogs(tmp_path, 2024, 6, 8)
    add_dogs(sample_lake, tmp_path, SPEC + "privacy: personal\n", "private")
    with OpenMetadataDouble(shared).running() as double:
        lake = configure(
            add_dogs(sample_lake, tmp_path), openmetadata_url=double.url, openmetadata_token=TOKEN
        )
        assert not run(lake, "pets_dogs") and not run(lake, "pets_private")

        def find(name):
            return double.store.find("tables", f"mapslake.{lake.db.info.dbname}.{name}")

        find("gold.pets_dogs")["description"] = "By a steward"
        run_crawler(lake, "ingest")
        run_crawler(lake, "profile")
        catalogue_job(lake, "pets_dogs", Request())

    def list_column_profiles(name):
        return [
            c for p in double.series.get(find(name)["id"], {}).values() for c in p["columns"] or ()
        ]

    assert find("bronze.ingestion_log") and find("silver.pets_dogs")
    (dogs,) = [c for c in list_column_profiles("gold.pets_dogs") if c["name"] == "dogs"]
    assert (dogs["min"], dogs["max"], dogs["sum"]) == (5, 8, 26)
    assert not list_column_profiles("gold.pets_private") + list_column_profiles("silver.blocks")
    assert find("gold.pets_dogs")["description"] == "By a steward"
    assert "schemaChanges" not in find("gold.pets_dogs")["extension"]
    assert query(lake, "SELECT column_name FROM datastore.descriptions") == [("",)]
    ((password,),) = query(lake, "SELECT password FROM private.reader")
    assert not [
        secret for secret in (password, TOKEN) if secret in f"{double.requests} {caplog.text}"
    ]
