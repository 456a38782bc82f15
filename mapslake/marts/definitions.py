"""Reads the marts' files. What a mart depends on follows from what its file names."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from mapslake.errors import SpecError
from mapslake.marts.method import Method, read_method
from mapslake.resources import BUNDLED

ATTRACTORS, ISOCHRONES = "dls_attractors", "isochrone_maps"
LOOK_UP = re.compile(r"\{(\w+\.\w+)(?:@\w+)?(?: by ([\w.]+))?\}")
_QUOTED = re.compile(r"'([a-z]\w*\.[a-z]\w*)'")
_TABLE = re.compile(r'\bgold"?\."?(\w+)\b(?!\()"?(?: AS (\w+))?', re.IGNORECASE)
_COLUMN = re.compile(r"^(.*) AS (\w+),? *-- *(.*)$", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class MartColumn:
    description: str
    sources: tuple[str, ...]
    """Each is `table.column`, in gold."""


@dataclass(frozen=True)
class Mart:
    path: Path
    title: str
    query: str
    checks: str | None
    key: str | None
    indexes: list[str]
    needs: list[str]
    reads: list[str]
    """Variables that Python reads to compute it."""
    method: str = ""
    """The settings and code that compute it."""
    parents: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_computed(self) -> bool:
        return bool(self.method)

    @property
    def version(self) -> str:
        parts = (self.path.read_bytes(), self.checks, self.method)
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]

    @property
    def declared(self) -> list[str]:
        return [*(name for need in self.needs for name in need.split(" or ")), *self.reads]

    @property
    def joined(self) -> list[str]:
        """The tables of gold that the query names, which must exist for it to run."""
        return sorted({table.lower() for table, _ in _TABLE.findall(self.query)})

    @property
    def variables(self) -> list[str]:
        return sorted({*self.declared, *_find_variables(self.query)})

    @property
    def tables(self) -> list[str]:
        return sorted({*self.joined, *(variable.split(".")[0] for variable in self.variables)})

    @property
    def datasets(self) -> list[str]:
        return [table for table in self.tables if table not in self.parents]

    def describe_columns(self, present: Collection[str] = ()) -> dict[str, MartColumn]:
        """Return the columns whose line ends as `AS name,  -- description`.

        Given those that the table has, return no others, and each year of a yearly one.
        """
        aliases = {alias or table: table for table, alias in _TABLE.findall(self.query)}
        columns = {}
        for expression, name, description in _COLUMN.findall(self.path.read_text("utf-8")):
            named = re.findall(r"(\w+)\.(\w+)", expression)
            sources = [f"{aliases[alias]}.{column}" for alias, column in named if alias in aliases]
            sources += _find_variables(expression)
            pattern = name.lower().replace("yyyy", r"\d{4}")
            for column in present or [name] * ("YYYY" not in name):
                if re.fullmatch(pattern, column):
                    columns[column] = MartColumn(description, tuple(dict.fromkeys(sources)))
        return columns


def find_mart_files(registries: Sequence[Path]) -> dict[str, Path]:
    """Look in `include/sql/gold` beside each registry. A later file replaces its namesake."""
    folders = [registry.parent / "include" / "sql" / "gold" for registry in registries]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("[!._]*.sql"))}


def read_marts(registries: Sequence[Path]) -> dict[str, Mart]:
    """Return the marts, each after those that it reads."""
    marts = {name: _read_mart(path) for name, path in find_mart_files(registries).items()}
    marts |= _add_method(marts, read_method(registries))
    parents = {name: marts.keys() & mart.tables for name, mart in marts.items()}
    try:
        order = list(TopologicalSorter({n: sorted(p) for n, p in parents.items()}).static_order())
    except CycleError as error:
        circle = " > ".join(error.args[1])
        raise SpecError(f"These marts read each other: {circle}. Break the circle.") from None
    return {n: replace(marts[n], parents=[p for p in order if p in parents[n]]) for n in order}


def _read_mart(path: Path) -> Mart:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", path.stem):
        raise SpecError(f"{path}: a mart's name has up to 40 of a-z, 0-9 and _. Rename the file.")
    try:
        text = path.read_text("utf-8-sig")
        # A project's copy of a bundled mart keeps the bundled checks, unless it has its own.
        folders = (path.parent, BUNDLED / "include" / "sql" / "gold")
        checks = [p.read_text("utf-8-sig") for f in folders for p in f.glob(f"checks/{path.name}")]
    except UnicodeDecodeError:
        raise SpecError(f"{path}: it or its checks are not UTF-8. Save them as UTF-8.") from None

    def find(key: str) -> list[str]:
        return [line.strip() for line in re.findall(rf"^-- {key}: (.+)", text, re.MULTILINE)]

    def split(key: str) -> list[str]:
        return ",".join(find(key)).replace(",", " ").split()

    title = re.match(r"-- (?!\w+: )(.+)", text)
    code = re.sub(r"""('[^']*'|"[^"]*")|--.*""", lambda found: found[1] or "", text)
    return Mart(
        path=path,
        title=title[1] if title else path.stem,
        query=code.strip().removesuffix(";"),
        checks=next(iter(checks), None),
        key=", ".join(split("key")) or None,
        indexes=split("index"),
        needs=find("needs"),
        reads=split("reads"),
    )


def _add_method(marts: dict[str, Mart], method: Method) -> dict[str, Mart]:
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("dls/*.py")))
    digest, attractors = hashlib.sha256(code).hexdigest(), marts[ATTRACTORS]
    return {
        ISOCHRONES: replace(marts[ISOCHRONES], method=digest + method.travel.model_dump_json()),
        ATTRACTORS: replace(
            attractors,
            method=digest + method.model_dump_json(),
            needs=[*attractors.needs, *map(" or ".join, method.services.values())],
            reads=[*attractors.reads, *method.variables],
        ),
    }


def _find_variables(text: str) -> list[str]:
    return [*(variable for variable, _ in LOOK_UP.findall(text)), *_QUOTED.findall(text)]
