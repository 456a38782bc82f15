"""Finds variables by name, and gives each a column of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError, suggest_nearest
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import status_column
from mapslake.territories.spelling import split_words


@dataclass(frozen=True, eq=False)
class Variable:
    dataset: DatasetSpec
    name: str

    @property
    def spec(self) -> VariableSpec:
        return self.dataset.variables[self.name]

    def __str__(self) -> str:
        return f"{self.dataset.id}.{self.name}"


def find_variables(db: Connection, registry: Registry, names: Iterable[str]) -> list[Variable]:
    """Return each variable once. A dataset's id stands for all of its variables."""
    get_dataset = cache(registry.get_dataset)
    found: dict[str, Variable] = {}
    for given in names:
        text = given.strip().lower()
        dataset, _, name = text.partition(".")
        if not name and dataset not in registry.paths:
            dataset, name = _find_owner(db, registry, text), text
        if dataset not in registry.paths:
            raise _report_unknown(registry, given)
        spec = get_dataset(dataset)
        if name and name not in spec.variables:
            hint = suggest_nearest(name, spec.variables)
            raise MapslakeError(
                f"{dataset} has no variable {name!r}."
                + (hint or f" See `mapslake list --variables {dataset}`.")
            )
        for variable in (Variable(spec, n) for n in ([name] if name else spec.variables)):
            found.setdefault(str(variable), variable)
    if not found:
        raise MapslakeError("Name at least one variable. See `mapslake list --variables TEXT`.")
    return list(found.values())


def find_telemetry(registry: Registry, names: Sequence[str]) -> TelemetrySpec | None:
    """Return the telemetry dataset that names such as `bwdf_inflow.DMA E` belong to, if any."""
    datasets = {name.strip().partition(".")[0].lower() for name in names}
    for dataset in sorted(datasets & registry.paths.keys()):
        if isinstance(spec := registry.get(dataset), TelemetrySpec):
            if len(datasets) > 1:
                raise MapslakeError(f"{dataset} is telemetry: extract it on its own.")
            return spec
    return None


def search_variables(registry: Registry, text: str = "") -> list[Variable]:
    """Return the variables whose name, label, unit or dataset's title has every word of a text."""
    words = split_words(text)

    def matches(variable: Variable) -> bool:
        about = (variable, variable.spec.label, variable.spec.unit, variable.dataset.title)
        known = " ".join(split_words(" ".join(map(str, filter(None, about)))))
        return all(word in known for word in words)

    specs = (spec for spec in registry.load_all()[0] if isinstance(spec, DatasetSpec))
    return list(filter(matches, (Variable(s, name) for s in specs for name in s.variables)))


def name_columns(variables: Sequence[Variable], taken: Iterable[str]) -> list[str]:
    """The short name, or `dataset_variable` where that would be another column's name too."""
    short = [variable.name for variable in variables]
    counts = Counter([*taken, *short, *map(status_column, set(short))])
    return [v.name if counts[v.name] == 1 else f"{v.dataset.id}_{v.name}" for v in variables]


def _find_owner(db: Connection, registry: Registry, name: str) -> str:
    query = "SELECT dataset FROM datastore.variable_definitions WHERE name = %s ORDER BY 1"
    owners = [dataset for (dataset,) in db.execute(query, [name]) if dataset in registry.paths]
    owners = owners or [v.dataset.id for v in search_variables(registry) if v.name == name]
    if len(owners) > 1:
        choices = ", ".join(f"{dataset}.{name}" for dataset in owners)
        raise MapslakeError(f"Several datasets have {name!r}. Name one of {choices}.")
    return owners[0] if owners else ""


def _report_unknown(registry: Registry, text: str) -> MapslakeError:
    variables = search_variables(registry)
    choices = map(str, variables) if "." in text else {variable.name for variable in variables}
    hint = suggest_nearest(text, choices) or " Search with `mapslake list --variables TEXT`."
    return MapslakeError(f"There is no variable {text!r}.{hint}")
