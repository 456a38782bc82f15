"""Turns the model's objections into messages with file, line and the nearest valid key."""

import difflib
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from mapslake.registry.documents import Document


def explain_errors(
    model: type[BaseModel], error: ValidationError, documents: list[Document]
) -> str:
    lines = []
    # A misspelt key is often the cause of a missing one, so it comes first.
    for problem in sorted(error.errors(), key=lambda p: p["type"] != "extra_forbidden"):
        location = problem["loc"]
        document = max(reversed(documents), key=lambda d: d.find_line(location)[0])
        key = ".".join(map(str, location))
        if problem["type"] == "extra_forbidden":
            valid = _list_keys(model, location[:-1])
            nearest = difflib.get_close_matches(str(location[-1]), valid, n=1, cutoff=0.5)
            hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Valid: {', '.join(valid)}."
            message = f"unknown key {key!r}. {hint}"
        elif problem["type"] == "missing":
            message = f"{key!r} is required."
        else:
            found = f" (found {problem['input']!r})" if isinstance(problem["input"], str) else ""
            text = problem["msg"].removeprefix("Value error, ")
            message = f"{key}: {text}{found}" if key else text
        lines.append(f"{document.path}, line {document.find_line(location)[1]}: {message}")
    return "\n".join(dict.fromkeys(lines))


def _list_keys(model: type[BaseModel], location: tuple[str | int, ...]) -> list[str]:
    is_own_name = False
    for step in location:
        field = None if is_own_name else model.model_fields.get(str(step))
        is_own_name = False
        if field:
            model = next(_find_models(field.annotation), model)
            # Under `variables`, the next step is the user's name for one, not a key.
            is_own_name = getattr(field.annotation, "__origin__", None) is dict
    return [field.alias or name for name, field in model.model_fields.items()]


def _find_models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _find_models(argument)
