"""The JSON Schema of a spec, for editors."""

from typing import Any

from pydantic import TypeAdapter

from mapslake.registry.load import Spec


def build_schema() -> dict[str, Any]:
    schema = TypeAdapter(Spec).json_schema()
    extends = {"type": "string", "description": "A file of shared keys beside this one: `_name`."}
    for option in schema["anyOf"]:
        kind = schema["$defs"][option["$ref"].rsplit("/", 1)[1]]
        kind["properties"]["extends"] = extends
        kind["required"] = ["title"]  # Any other key may come from a shared file.
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "mapslake spec",
    } | schema
