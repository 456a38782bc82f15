"""What can be released: a gold table, with the datasets that it is made from."""

from collections.abc import Mapping
from dataclasses import dataclass

from mapslake.catalog.releases.licences import (
    OPEN_LICENCES,
    Licence,
    combine_licences,
    find_licence,
)
from mapslake.errors import MapslakeError
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import status_column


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
        if licence := combine_licences(licences):
            return licence
        names = " and ".join(sorted({each.name for each in licences if each.is_share_alike}))
        raise NotPublishableError(
            f"{self.name} cannot be published: its sources are under {names}, and each of those "
            "demands to be kept. Leave one source out."
        )

    def _require_open(self, source: DatasetSpec) -> Licence:
        whose = "its" if source.id == self.name else f"it is made from {source.id}, whose"
        refusal = f"{self.name} cannot be published: {whose}"
        if source.privacy == "personal":
            raise NotPublishableError(f"{refusal} data is personal (`privacy` in {source.path}).")
        if source.publish == "never":
            raise NotPublishableError(f"{refusal} spec has `publish: never` ({source.path}).")
        if licence := find_licence(source.licence):
            return licence
        raise NotPublishableError(
            f"{refusal} licence is {source.licence!r}, which is not a known open one. If the "
            f"publisher grants one of {', '.join(each.name for each in OPEN_LICENCES)}, state it "
            f"as `licence` in {source.path}."
        )


def find_table(registry: Registry, name: str) -> GoldTable:
    return describe_dataset(registry.get_dataset(name))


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
