"""The custom properties that the lake adds to tables."""

from collections.abc import Iterable

from mapslake.catalog.openmetadata.server import Server

_PASSED = "Per cent of the {} checks that the latest editions passed."
PROPERTIES = {
    "completenessPct": ("number", "Per cent of the gold table's figures that are not empty."),
    "uniquenessPct": ("number", _PASSED.format("uniqueness")),
    "validityPct": ("number", _PASSED.format("validity")),
    "consistencyPct": ("number", _PASSED.format("consistency")),
    "timelinessDays": ("integer", "Days from the newest edition's publication to its download."),
    "timelinessFrom": ("string", "What stands for the date of publication in timelinessDays."),
    "activeComuni": ("integer", "How many comuni exist today."),
    "integrityViolations": ("integer", "Rows that break an assertion about the territories."),
    "schemaChanges": ("markdown", "Columns that were added, removed or retyped, newest first."),
}


def define_properties(server: Server, names: Iterable[str]) -> None:
    for name in names:
        kind, description = PROPERTIES[name]
        reference = {"id": server.find_type(kind), "type": "type"}
        body = {"name": name, "description": description, "propertyType": reference}
        server.make_once(f"metadata/types/{server.find_type('table')}", body, "PUT")
