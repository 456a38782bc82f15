"""The makers' JSON Schemas, read in place and repaired in memory for Python."""

import json
from functools import cache

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.jsonschema import DRAFT7

BASE = "https://open-metadata.org/schema/"


class RefusalError(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


def require(condition, message, status=400):
    if not condition:
        raise RefusalError(status, message)


def validate(folder, name, body):
    error = best_match(_find_validator(folder, name).iter_errors(body))
    require(error is None, error and f"{name} at {error.json_path}: {error.message}")


@cache
def _find_validator(folder, name):
    path, _, fragment = name.partition("#")
    return Draft7Validator({"$ref": f"{BASE}{path}.json#{fragment}"}, registry=_load(folder))


@cache
def _load(folder):
    resources = []
    for path in folder.rglob("*.json"):
        # Java's regular expressions have (?U), and its oneOf lets a whole number be a number.
        text = path.read_text().replace("(?U)", "").replace('"oneOf"', '"anyOf"')
        address = BASE + path.relative_to(folder).as_posix()
        resources.append((address, DRAFT7.create_resource(json.loads(text) | {"$id": address})))
    return Registry().with_resources(resources).crawl()
