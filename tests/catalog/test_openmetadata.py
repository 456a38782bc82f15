"""Against the double or, with MAPSLAKE_TEST_OPENMETADATA_URL and _TOKEN, against a real server."""

import html
import os
import uuid
from contextlib import ExitStack
from datetime import UTC, date, datetime

import pytest

from mapslake.catalog.openmetadata.server import Server
from mapslake.lake import open_lake
from tests.catalog.lineage_support import SPEC, TOKEN, add_dogs, configure, write_dogs
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import query, run

MORE = "  pups: {column: N. dogs, type: integer}\n"


class Catalogue:
    """What a steward sees and does, through the API alone."""

    def __init__(self, lake):
        self.server = Server(lake, is_thorough=True)
        self.call, self.service = self.server.call, self.server.service
        self.database = f"{self.service}.{lake.db.info.dbname}"

    def find(self, node):
        layer, name = node.split(".")
        if layer in ("silver", "gold"):
            return self.server.find(
                "tables", f"{self.database}.{node}", "columns,tags,owners,extension"
            )
        return self.server.find("containers", f"{self.service}_{layer}.{name}", "tags,dataModel")

    def list_tags(self, node):
        return {tag["tagFQN"] for tag in self.find(node)["tags"]}

    def find_edge(self, start, end):
        path = f"lineage/getLineageEdge/{self.find(start)['id']}/{self.find(end)['id']}"
        return (self.call("GET", path, allow=[404]) or {}).get("edge")

    def list_sources(self, start, end, column):
        columns = self.find_edge(start, end)["columnsLineage"]
        prefix = f"{self.find(start)['fullyQualifiedName']}."
        target = f"{self.find(end)['fullyQualifiedName']}.{column}"
        names = [name for c in columns if c["toColumn"] == target for name in c["fromColumns"]]
        return sorted(name.removeprefix(prefix) for name in names)

    def read_results(self, node):
        table, path = self.find(node)["fullyQualifiedName"], "dataQuality/testCases"
        cases = self.call(
            "GET", path, entityLink=f"<#E::table::{table}>", includeAllTests="true", limit=900
        )
        names = [case["fullyQualifiedName"] for case in cases["data"]]
        own = [
            self.server.find(path, n, "testCaseResult") for n in names if n.startswith(f"{table}.")
        ]
        return {case["displayName"]: case["testCaseResult"] for case in own}

    def read_last_run(self, job):
        return self.server.find("pipelines", f"{self.service}.{job}", "pipelineStatus")[
            "pipelineStatus"
        ]

    def edit(self, node, path, value):
        self.call(
            "PATCH",
            f"tables/{self.find(node)['id']}",
            [{"op": "add", "path": path, "value": value}],
        )

    def remove_services(self):
        layers = [("storage", f"_{layer}") for layer in ("source", "bronze", "ckan")]
        for kind, suffix in [("database", ""), ("pipeline", ""), *layers]:
            path = f"services/{kind}Services/name/{self.service}{suffix}"
            self.call("DELETE", path, allow=[404], hardDelete="true", recursive="true")


@pytest.fixture(scope="module")
def connected(copy_lake, sample_foundation, shared):
    """One lake and one catalogue for the module. Each test has a dataset of its own."""
    with ExitStack() as stack:
        url, token = (
            os.environ.get(f"MAPSLAKE_TEST_OPENMETADATA_{key}") for key in ("URL", "TOKEN")
        )
        if not url:
            url, token = stack.enter_context(OpenMetadataDouble(shared).running()).url, TOKEN
        # These tests are about what arrives, however slow the server or the machine.
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr("mapslake.catalog.remote.find_allowance", lambda *_: 600)
        lake = stack.enter_context(open_lake(stack.enter_context(copy_lake(sample_foundation))))
        namespace = f"test_{uuid.uuid4().hex[:8]}"
        lake = configure(
            lake, openmetadata_url=url, openmetadata_token=token, openlineage_namespace=namespace
        )
        yield lake
        Catalogue(lake).remove_services()


@pytest.fixture(scope="module")
def catalogue(connected):
    return Catalogue(connected)


@pytest.fixture
def load(connected, tmp_path):
    """Run a dataset of dogs under a name, and return its failures."""
    write_dogs(tmp_path, 2023, 5, 7)
    write_dogs(tmp_path, 2024, 6, "")

    def load(name, spec=SPEC):
        failures = run(add_dogs(connected, tmp_path, spec, name), f"pets_{name}")
        assert not query(connected, "SELECT message FROM quality.catalog_faults")
        return failures

    return load


def test_a_gold_column_leads_back_to_the_publishers_address(connected, catalogue):
    assert not run(connected, "mef_irpef", year=2023)
    path = [f"{layer}.mef_irpef" for layer in ("source", "bronze", "silver", "gold")]
    assert catalogue.list_sources(*path[2:], "reddito_medio") == [
        "contribuenti",
        "reddito_imponibile",
    ]
    assert catalogue.list_sources(*path[1:3], "contribuenti") == ["Numero contribuenti"]
    assert catalogue.list_sources(*path[:2], "Numero contribuenti") == ["Numero contribuenti"]
    assert catalogue.find(path[0])["fullPath"].startswith("https://www1.finanze.gov.it/")
    pipeline = catalogue.server.find("pipelines", f"{catalogue.service}.mef_irpef")
    assert catalogue.find_edge(*path[2:])["pipeline"]["id"] == pipeline["id"]
    assert catalogue.find_edge("silver.territories", "gold.mef_irpef")
    assert catalogue.find_edge(
        "bronze.istat_territori_variazioni", "silver.territory_relationships"
    )


def test_a_dataset_has_its_tags_owner_checks_metrics_and_run(load, catalogue):
    assert not load("whole")
    assert catalogue.list_tags("gold.pets_whole") == {
        *("Layer.gold", "AmbitoMacro.society", "AmbitoMeso.pets", "AmbitoMicro.dogs", "Fonte.pets"),
        *("Qualità.bronze-validato", "Qualità.silver-validato", "ProfonditaStorica.2-5-anni"),
        *("Audience.ricercatori", "Privacy.non-personale"),
    }
    gold = catalogue.find("gold.pets_whole")
    assert [owner["id"] for owner in gold["owners"]] == [
        catalogue.server.find("users", "admin")["id"]
    ]
    assert html.unescape(gold["columns"][3]["description"]) == "Owners' dogs"
    ((rows,),) = query(catalogue.server.lake, "SELECT count(*) FROM gold.pets_whole")
    metrics = gold["extension"]
    assert metrics["completenessPct"] == pytest.approx(100 * 3 / rows, abs=0.01)
    assert metrics["uniquenessPct"] == metrics["validityPct"] == metrics["consistencyPct"] == 100
    assert metrics["timelinessDays"] == (datetime.now(UTC).date() - date(2025, 1, 1)).days
    results = catalogue.read_results("silver.pets_whole")
    assert results["dogs is at least 0"]["result"] == "Passed 2 of 2 times."
    assert {result["testCaseStatus"] for result in results.values()} == {"Success"}
    assert catalogue.read_last_run("pets_whole")["executionStatus"] == "Successful"
    assert "hunter2" not in str(catalogue.find("source.pets_whole"))

    territories = catalogue.find("silver.territories")["extension"]
    assert territories["integrityViolations"] == 0 and territories["activeComuni"] > 0
    assert catalogue.read_results("silver.territories")


def test_a_failed_dataset_is_tagged_has_no_lineage_and_recovers(load, catalogue, tmp_path):
    for year in (2023, 2024):
        write_dogs(tmp_path, year, -5, 7)
    assert load("bad")
    assert {"Qualità.bronze-in-revisione", "Qualità.silver-in-revisione"} < catalogue.list_tags(
        "silver.pets_bad"
    )
    assert not catalogue.find("gold.pets_bad")
    assert not catalogue.find_edge("bronze.pets_bad", "silver.pets_bad")
    result = catalogue.read_results("silver.pets_bad")["dogs is at least 0"]
    assert result["testCaseStatus"] == "Failed" and "2023, 2024" in result["result"]
    assert catalogue.find("silver.pets_bad")["extension"]["validityPct"] == 50
    tasks = {
        t["name"]: t["executionStatus"] for t in catalogue.read_last_run("pets_bad")["taskStatus"]
    }
    assert (tasks["parse"], tasks["check"]) == ("Successful", "Failed")

    assert not load("bad", SPEC.replace("min: 0", "min: -9"))
    quality = {tag for tag in catalogue.list_tags("silver.pets_bad") if tag.startswith("Qualità")}
    assert quality == {"Qualità.bronze-validato", "Qualità.silver-validato"}
    assert "dogs is at least 0" not in catalogue.read_results("silver.pets_bad")
    assert catalogue.find_edge("bronze.pets_bad", "silver.pets_bad")


def test_a_changed_spec_updates_our_texts_and_logs_the_schema_change(load, catalogue, connected):
    assert not load("grown")
    assert not load("grown", SPEC.replace("Owners' dogs", "Hounds") + MORE)
    gold = catalogue.find("gold.pets_grown")
    assert gold["columns"][3]["description"] == "Hounds"
    assert gold["extension"]["schemaChanges"].endswith("by pets_grown: added pups, pups_status")
    assert catalogue.list_sources("bronze.pets_grown", "silver.pets_grown", "pups") == ['"N. dogs"']
    assert not query(connected, "SELECT FROM datastore.descriptions WHERE dataset = 'pets_grown'")


def test_what_a_steward_edited_survives_and_is_kept_for_ckan(load, catalogue, connected):
    assert not load("edited")
    node, silver = "gold.pets_edited", catalogue.find("silver.pets_edited")
    gold = catalogue.find(node)
    label = {
        "tagFQN": "Audience.interno",
        "source": "Classification",
        "labelType": "Manual",
        "state": "Confirmed",
    }
    kept = [tag for tag in gold["tags"] if tag["tagFQN"] != "AmbitoMicro.dogs"]
    catalogue.edit(node, "/tags", [*kept, label])
    catalogue.edit(node, "/description", "Cani dell'anagrafe")
    catalogue.edit(node, "/columns/3/description", "Solo con microchip")
    catalogue.edit(node, "/columns/3/tags", [label])
    catalogue.edit(node, "/owners", [])
    details = catalogue.find_edge("silver.pets_edited", node)
    drawn = {
        "fromColumns": [silver["columns"][1]["fullyQualifiedName"]],
        "toColumn": gold["columns"][3]["fullyQualifiedName"],
    }
    details = {"description": "By hand", "columnsLineage": [*details["columnsLineage"], drawn]}
    ends = {
        "fromEntity": {"id": silver["id"], "type": "table"},
        "toEntity": {"id": gold["id"], "type": "table"},
    }
    catalogue.call("PUT", "lineage", {"edge": ends | {"lineageDetails": details}})

    for text in ("Hounds", "Canines"):
        assert not load("edited", SPEC.replace("Owners' dogs", text) + MORE + "description: New\n")
    gold = catalogue.find(node)
    assert html.unescape(gold["description"]) == "Cani dell'anagrafe" and not gold.get("owners")
    assert gold["columns"][3]["description"] == "Solo con microchip"
    assert [tag["tagFQN"] for tag in gold["columns"][3]["tags"]] == ["Audience.interno"]
    assert catalogue.list_tags(node) & {"Audience.interno", "AmbitoMicro.dogs"} == {
        "Audience.interno"
    }
    assert catalogue.find_edge("silver.pets_edited", node)["description"] == "By hand"
    assert catalogue.list_sources("silver.pets_edited", node, "dogs") == ["dogs", "period"]
    assert catalogue.list_sources("silver.pets_edited", node, "pups") == ["pups"]
    edits = "SELECT column_name, description FROM datastore.descriptions WHERE dataset = %s"
    assert dict(query(connected, edits, "pets_edited")) == {
        "": "Cani dell'anagrafe",
        "dogs": "Solo con microchip",
    }


def test_a_package_is_downstream_of_gold_until_it_is_withdrawn(load, catalogue, connected):
    assert not load("public")
    save = "INSERT INTO datastore.ckan_packages VALUES ('pets_public', '', 'abc', %s)"
    connected.db.execute(save, ["https://ckan.example.org/dataset/pets_public"])
    assert not load("public")
    assert catalogue.list_sources("gold.pets_public", "ckan.pets_public", "dogs") == ["dogs"]
    assert "Audience.pubblico" in catalogue.list_tags("gold.pets_public")
    connected.db.execute("UPDATE datastore.ckan_packages SET release_hash = NULL")
    assert not load("public")
    assert not catalogue.find("ckan.pets_public")
    assert "Audience.pubblico" not in catalogue.list_tags("gold.pets_public")
