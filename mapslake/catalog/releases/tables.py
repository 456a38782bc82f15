"""What can be released: a gold table, with the datasets that it is made from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from mapslake.errors import MapslakeError
from mapslake.marts.definitions import Mart, find_mart_files, read_marts
from mapslake.registry.licences import (
    OPEN_LICENCES,
    Licence,
    combine_licences,
    find_licence,
)
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.research.rights import find_restriction
from mapslake.statuses import status_column

_TERRITORIES_LICENCE = next(each for each in OPEN_LICENCES if each.name == "CC-BY-4.0")


class NotPublishableError(MapslakeError):
    """The table must not leave the lake, whatever a steward decides."""


@dataclass(frozen=True)
class ColumnNote:
    description: str = ""
    unit: str = ""
    rule: str = ""
    breaks: str = ""


@dataclass(frozen=True)
class GoldTable:
    name: str
    title: str
    description: str | None
    theme: str | None
    frequency: str
    publish: str
    sources: tuple[DatasetSpec, ...]
    notes: Mapping[str, ColumnNote]
    """In the order of a release's columns. Columns with no note follow, by name."""

    def require_licence(self) -> Licence:
        """Return the licence to publish it under, or raise if it may not be published."""
        if self.publish == "never":
            raise NotPublishableError(
                f"{self.name} has `publish: never`. Change that to `review` to publish it."
            )
        licences = [self._require_open(source) for source in self.sources]
        if licence := combine_licences(licences or [_TERRITORIES_LICENCE]):
            return licence
        names = " and ".join(sorted({each.name for each in licences if each.is_share_alike}))
        raise NotPublishableError(
            f"{self.name} cannot be published: its sources are under {names}, and each of those "
            "demands to be kept. Leave one source out."
        )

    def _require_open(self, source: DatasetSpec) -> Licence:
        restriction, licence = find_restriction(source), find_licence(source.licence)
        if licence and not restriction:
            return licence
        restriction = restriction or "licence is unknown"
        whose = "its" if source.id == self.name else f"it is made from {source.id}, whose"
        step = (
            f"See {source.path}."
            if licence
            else f"If the publisher grants one of {', '.join(o.name for o in OPEN_LICENCES)}, "
            f"state it as `licence` in {source.path}."
        )
        raise NotPublishableError(f"{self.name} cannot be published: {whose} {restriction}. {step}")


def find_table(registry: Registry, name: str, datasets: Collection[str] | None = None) -> GoldTable:
    """`datasets` are those in a mart: `Release.datasets`, or `marts.store.read_sources`.

    Without them, a mart counts as made from every dataset that it can read.
    """
    if name in registry.paths or name not in find_mart_files(registry.folders):
        return describe_dataset(registry.get_dataset(name))
    marts = read_marts(registry.folders)
    mart = marts[name]
    if datasets is None:
        datasets = [d for d in _list_readable(marts, name) if d in registry.paths]
    return GoldTable(
        name=name,
        title=mart.title,
        description=None,
        theme="reference/territories",
        frequency="irregular",
        publish="review",
        sources=tuple(map(registry.get_dataset, sorted(datasets))),
        notes={column: ColumnNote(c.description) for column, c in mart.describe_columns().items()},
    )


def _list_readable(marts: Mapping[str, Mart], name: str) -> set[str]:
    mart = marts[name]
    return set(mart.datasets).union(*(_list_readable(marts, parent) for parent in mart.parents))


def describe_dataset(spec: DatasetSpec) -> GoldTable:
    notes = {
        "codice_istat": ColumnNote("ISTAT code of the territory. Text: keep its leading zeros."),
        "denominazione": ColumnNote("Name of the territory"),
        "anno": ColumnNote("Year that the figures describe"),
        "periodo": ColumnNote("Period that the figures describe"),
    }
    for name, dimension in spec.dimensions.items():
        total = f". {dimension.total!r} is the total of the others." if dimension.total else ""
        notes[name] = ColumnNote((dimension.label or name) + total)
    for name, variable in spec.variables.items():
        breaks = "; ".join(f"{year}: {why}" for year, why in sorted(variable.breaks.items()))
        notes[name] = ColumnNote(
            variable.label or "", variable.unit or "", variable.aggregation_rule, breaks
        )
        notes[status_column(name)] = ColumnNote(f"How {name} was obtained, or why it is empty")
    return GoldTable(
        name=spec.id,
        title=spec.title,
        description=spec.description,
        theme=spec.theme,
        frequency=spec.frequency,
        publish=spec.publish,
        sources=(spec,),
        notes=notes,
    )
