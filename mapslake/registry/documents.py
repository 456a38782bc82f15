"""YAML files as plain data, with the line of every key."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from mapslake.errors import SpecError

MAX_SPEC_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_NODES = 200_000


class _Loader(yaml.CSafeLoader):
    """Leaves plain values as text, for the model to type.

    YAML 1.1 would read the code 001001 as the octal number 513, and Novara's NO as false.
    """

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


_Loader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(~|null|)$"), ["~", "n", ""])
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"^<<$"), ["<"])


@dataclass(frozen=True)
class Document:
    path: Path
    content: dict[str, Any]
    root: yaml.Node

    def find_line(self, location: tuple[str | int, ...]) -> tuple[int, int]:
        """Return how many steps of a path of keys this file has, and the line of the last."""
        node, depth, line = self.root, 0, 1
        for step in location:
            if isinstance(node, yaml.MappingNode):
                found = [(key, value) for key, value in node.value if key.value == str(step)]
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                found = [(item, item) for item in node.value[step : step + 1]]
            else:
                found = []
            if found:
                key, node = found[-1]
                depth, line = depth + 1, key.start_mark.line + 1
        return depth, line


def read_document(path: Path) -> Document:
    try:
        if path.stat().st_size > MAX_SPEC_BYTES:
            raise SpecError(f"{path}: a spec may have at most {MAX_SPEC_BYTES:,} bytes.")
        loader = _Loader(path.read_bytes())
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise SpecError(f"{path}, line 1: a spec is a list of `key: value` lines.")
        _check_tree(path, root)
        return Document(path, loader.construct_document(root), root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SpecError(f"{path}, line {line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise SpecError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise SpecError(f"{path}: {error.strerror}.") from None


def _check_tree(path: Path, root: yaml.Node) -> None:
    """Refuse a repeated key, which YAML would let the last one win, and runaway aliases."""
    waiting: list[tuple[yaml.Node, int]] = [(root, 0)]
    for node, depth in waiting:
        if depth > MAX_DEPTH or len(waiting) > MAX_NODES:
            raise SpecError(f"{path}: over {MAX_DEPTH} levels deep or {MAX_NODES:,} values long.")
        if isinstance(node, yaml.SequenceNode):
            waiting.extend((item, depth + 1) for item in node.value)
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    line = key.start_mark.line + 1
                    raise SpecError(f"{path}, line {line}: the key {key.value!r} appears twice.")
                seen.add(str(key.value))
                waiting.append((value, depth + 1))
