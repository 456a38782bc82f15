"""The JSON Schema of a spec, for editors."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from mapslake.registry.base import SpecModel
from mapslake.registry.load import Spec


def build_schema() -> dict[str, Any]:
    schema = TypeAdapter(Spec).json_schema(schema_generator=_Described)
    extends = {"type": "string", "description": "A file of shared keys beside this one: `_name`."}
    for option in schema["anyOf"]:
        kind = schema["$defs"][option["$ref"].rsplit("/", 1)[1]]
        kind["properties"]["extends"] = extends
        kind["required"] = ["title"]  # Any other key may come from a shared file.
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "mapslake spec",
    } | schema


class _Described(GenerateJsonSchema):
    """Describes each key by its docstring. Pydantic's own option does so at every import."""

    def model_schema(self, schema: Any) -> dict[str, Any]:
        described, model = super().model_schema(schema), schema["cls"]
        for owner in reversed([c for c in model.__mro__ if issubclass(c, SpecModel)]):
            for name, text in _read_docstrings(owner).items():
                if field := model.model_fields.get(name):
                    described["properties"][field.alias or name]["description"] = text
        return described


@cache
def _read_docstrings(model: type) -> dict[str, str]:
    definition: Any = ast.parse(inspect.getsource(model)).body[0]
    return {
        ast.unparse(key.target): inspect.cleandoc(ast.literal_eval(text.value))
        for key, text in pairwise(definition.body)
        if isinstance(key, ast.AnnAssign) and isinstance(text, ast.Expr)
    }
