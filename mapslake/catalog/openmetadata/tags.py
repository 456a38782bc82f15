"""The lake's classifications, and the tags of each node."""

from mapslake.catalog.lineage.nodes import Node
from mapslake.catalog.openmetadata.server import Server
from mapslake.catalog.openmetadata.standing import Standing

# None is mutually exclusive: Qualità holds two tags at once, and stewards may add their own.
CLASSIFICATIONS = {
    "Layer": "Where in the lake it is",
    "AmbitoMacro": "Its theme, broadly",
    "AmbitoMeso": "Its theme",
    "AmbitoMicro": "Its theme, narrowly",
    "Fonte": "Who the data comes from",
    "Qualità": "Whether the latest editions passed their checks",
    "ProfonditaStorica": "How many years it covers",
    "Audience": "Who it is for",
    "Privacy": "Whether it is about identifiable people",
}
QUALITY_TAGS = [
    f"Qualità.{layer}-{outcome}"
    for layer in ("bronze", "silver")
    for outcome in ("validato", "in-revisione")
]
_DEPTHS = ((11, "oltre-10-anni"), (6, "6-10-anni"), (2, "2-5-anni"), (1, "1-anno"), (0, "nessuna"))


def list_tags(node: Node, standing: Standing, is_published: bool) -> list[str]:
    spec = node.spec
    tags = [f"Layer.{node.layer}"] if node.layer in ("bronze", "silver", "gold") else []
    if spec:
        themes = spec.theme.split("/") if spec.theme else []
        tags += map(".".join, zip(list(CLASSIFICATIONS)[1:4], themes, strict=False))
        tags.append(f"Fonte.{spec.source}")
    for layer, is_valid in (
        ("bronze", standing.is_bronze_valid),
        ("silver", standing.is_silver_valid),
    ):
        tags.append(f"Qualità.{layer}-{'validato' if is_valid else 'in-revisione'}")
    if spec and node.job != "foundation":
        depth = next(name for fewest, name in _DEPTHS if standing.year_count >= fewest)
        tags.append(f"ProfonditaStorica.{depth}")
    if node.is_personal or node.layer not in ("gold", "ckan"):
        tags.append("Audience.interno")
    else:
        tags.append("Audience.pubblico" if is_published else "Audience.ricercatori")
    return [*tags, "Privacy.personale" if node.is_personal else "Privacy.non-personale"]


def make_tags(server: Server, tags: list[str]) -> None:
    for tag in (*QUALITY_TAGS, *tags):
        classification, _, name = tag.partition(".")
        meaning = CLASSIFICATIONS[classification]
        server.make_once("classifications", {"name": classification, "description": meaning})
        body = {"classification": classification, "name": name, "description": f"{meaning}: {name}"}
        server.make_once("tags", body)
