"""Commands about lineage and the catalogues."""

from typing import Annotated

import typer

from mapslake.errors import MapslakeError
from mapslake.settings import Settings

app = typer.Typer(help="Keep the catalogues in step with the lake.", no_args_is_help=True)


@app.command()
def sync() -> None:
    """Catch up after an outage, or fill an empty server. Exits 1 if something is still behind."""
    from mapslake.lake import open_lake
    from mapslake.pipeline.catalogue import sync_catalogues

    settings = Settings.from_environment()
    if not settings.has_catalogues:
        raise MapslakeError(
            "There is nothing to sync. Set MAPSLAKE_OPENMETADATA_URL, MAPSLAKE_CKAN_URL or "
            "OPENLINEAGE_URL."
        )
    with open_lake(settings) as lake:
        if sync_catalogues(lake).failures:
            raise MapslakeError("the sync is not complete. Correct the above, then run it again.")


def lineage(
    name: Annotated[
        str,
        typer.Argument(help="Such as mef_irpef, silver.mef_irpef or gold.mef_irpef.contribuenti."),
    ],
) -> None:
    """Show what is upstream and downstream of a dataset, table or column. Needs no server."""
    from mapslake.catalog.lineage.graph import Graph
    from mapslake.catalog.lineage.tree import draw_lineage
    from mapslake.registry.load import Registry

    settings = Settings.from_environment()
    registry = Registry(settings)
    for dataset in registry.paths.keys() & name.lower().split(".")[:2]:
        registry.get(dataset)  # A broken spec has no nodes: say why.
    graph = Graph.load(settings)
    print("\n".join(draw_lineage(graph, graph.find(name))))
