import pytest

from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.lineage.nodes import Field
from mapslake.catalog.lineage.tree import draw_lineage
from mapslake.errors import MapslakeError
from mapslake.settings import Settings
from tests.support import cli


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return Graph.load(Settings(tmp_path_factory.mktemp("lake")))


def draw(graph, name):
    return "\n".join(draw_lineage(graph, graph.find(name))).split("\nDownstream\n")


def test_the_command_follows_a_column_to_its_address_without_a_database(tmp_path):
    output = cli(Settings(tmp_path), "lineage", "gold.mef_irpef.contribuenti").stdout
    assert '<- bronze.mef_irpef."Numero contribuenti"' in output
    assert "https://www1.finanze.gov.it/" in output
    assert "-> ckan.mef_irpef.contribuenti" in output
    assert not list(tmp_path.iterdir())


def test_a_header_leads_to_every_column_made_from_it(graph):
    _, downstream = draw(graph, 'bronze.mef_irpef."numero contribuenti"')
    assert "gold.mef_irpef.reddito_medio " in downstream
    assert "imposta_netta" not in downstream


def test_a_dataset_shows_no_other_datasets_files(graph):
    upstream, _ = draw(graph, "mef_irpef")
    assert upstream.count("<- source.") == 1 and "<- silver.territories" in upstream
    assert "-> gold.mef_irpef " in draw(graph, "foundation")[1]


def test_a_variables_full_name_is_its_gold_column(graph):
    assert graph.find("MEF_irpef.Contribuenti") == Field("gold.mef_irpef", "contribuenti")


def test_a_misspelt_name_gets_a_suggestion(graph):
    with pytest.raises(MapslakeError, match=r"Did you mean 'mef_irpef\.contribuenti'"):
        graph.find("mef_irpef.contribuent")


def test_every_source_of_every_column_in_the_registry_exists(graph):
    for node in graph.nodes.values():
        assert set(node.parents) <= graph.nodes.keys(), node.name
        for column in node.columns.values():
            for source in column.sources:
                assert source.column in graph.nodes[source.node].columns, (node.name, source)


def test_a_marts_column_leads_to_the_dataset_that_its_file_names(graph):
    upstream, _ = draw(graph, "comuni_aggregati.superficie_kmq")
    assert upstream.count("<- source.") and "<- source.istat_classificazioni_comuni" in upstream
    assert "-> gold.comuni_aggregati " in draw(graph, "istat_classificazioni_comuni")[1]
