"""Finds and validates specs."""

import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mapslake.errors import MapslakeError, SpecError, suggest_nearest
from mapslake.registry.documents import Document, read_document
from mapslake.registry.explain import explain_errors
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.spec import DatasetSpec, name_dataset
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.settings import Settings

RunnableSpec = DatasetSpec | TelemetrySpec
"""The kinds that have a DAG of their own."""
Spec = RunnableSpec | FoundationSpec
KINDS: dict[str, type[Spec]] = {
    "attributes": DatasetSpec,
    "foundation": FoundationSpec,
    "telemetry": TelemetrySpec,
}


class Registry:
    """The specs of a lake. Each is read when asked for, so a broken one harms only itself."""

    def __init__(self, settings: Settings) -> None:
        self.folders, self._is_sample = settings.registries, settings.is_sample
        self.paths: dict[str, Path] = {}
        self._clashes: dict[str, Path] = {}
        for folder in settings.registries:
            for path in sorted(folder.glob("*/*.y*ml")):
                if path.name.startswith(("_", ".")):
                    continue
                dataset = name_dataset(path)
                if dataset in self.paths and self.paths[dataset].parent.parent == folder:
                    self._clashes[dataset] = self.paths[dataset]
                self.paths[dataset] = path

    def get(self, dataset: str) -> Spec:
        if dataset not in self.paths:
            nearest = suggest_nearest(dataset, self.paths) or " See `mapslake list`."
            raise MapslakeError(f"There is no dataset {dataset!r}.{nearest}")
        if dataset in self._clashes:
            both = f"{self._clashes[dataset]} and {self.paths[dataset]}"
            raise SpecError(f"{both} both make the dataset {dataset}. Rename one.")
        spec = load_spec(self.paths[dataset])
        if self._is_sample:  # Or a codebook would credit the publisher with made-up figures.
            return spec.model_copy(update={"title": f"{spec.title} (SAMPLE DATA, made up)"})
        return spec

    def get_dataset(self, dataset: str) -> DatasetSpec:
        spec = self.get(dataset)
        if not isinstance(spec, DatasetSpec):
            raise MapslakeError(f"{dataset} is of the kind {spec.kind}: it has no variables.")
        return spec

    def get_telemetry(self, dataset: str) -> TelemetrySpec:
        spec = self.get(dataset)
        if not isinstance(spec, TelemetrySpec):
            raise MapslakeError(f"{dataset} is of the kind {spec.kind}, not telemetry.")
        return spec

    def get_runnable(self, dataset: str) -> RunnableSpec:
        spec = self.get(dataset)
        if not isinstance(spec, RunnableSpec):
            raise MapslakeError(f"{dataset} is of the kind {spec.kind}: it has no run of its own.")
        return spec

    def load_all(self) -> tuple[list[Spec], dict[str, SpecError]]:
        """Return the valid specs by id, and the error of each broken one."""
        specs, errors = [], {}
        for dataset in sorted(self.paths):
            try:
                specs.append(self.get(dataset))
            except SpecError as error:
                errors[dataset] = error
        return specs, errors

    def load_foundation(self) -> list[FoundationSpec]:
        """Return the foundation's specs without paying for the others."""
        marker = re.compile(rb"^kind: *['\"]?foundation", re.MULTILINE)
        specs = [
            self.get(d) for d, p in sorted(self.paths.items()) if marker.search(p.read_bytes())
        ]
        return [spec for spec in specs if isinstance(spec, FoundationSpec)]


def load_spec(path: Path) -> Spec:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name_dataset(path)):
        raise SpecError(
            f"{path}: folder and file name make the dataset's id, which may have up to 60 "
            "lower-case letters, digits and underscores, and starts with a letter. Rename it."
        )
    documents = _read_with_shared(path)
    content: dict[str, Any] = {}
    for document in documents:
        content = _merge(content, document.content)
    content.pop("extends", None)
    model = KINDS.get(str(content.get("kind", "attributes")))
    if model is None:
        line = documents[-1].find_line(("kind",))[1]
        raise SpecError(f"{path}, line {line}: kind must be one of {', '.join(KINDS)}.")
    try:
        spec = model.model_validate(content)
    except ValidationError as error:
        raise SpecError(explain_errors(model, error, documents)) from None
    spec._path = path
    return spec


def _read_with_shared(path: Path) -> list[Document]:
    """Return the folder's `_defaults.yaml`, the file named by `extends`, and the spec itself."""
    own = read_document(path)
    shared = [p for p in [path.with_name("_defaults.yaml")] if p.exists()]
    if name := own.content.get("extends"):
        choices = {p.stem: p for p in path.parent.glob("_*.yaml")}
        if str(name) not in choices:
            raise SpecError(
                f"{path}, line {own.find_line(('extends',))[1]}: there is no {name}.yaml beside it "
                f"whose name starts with an underscore.{suggest_nearest(str(name), choices)}"
            )
        shared.append(choices[name])
    return [*map(read_document, shared), own]


def _merge(shared: Any, own: Any) -> Any:
    if isinstance(shared, dict) and isinstance(own, dict):
        return shared | {key: _merge(shared.get(key), value) for key, value in own.items()}
    return own
