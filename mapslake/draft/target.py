"""Where a draft is written."""

import re
from pathlib import Path

from mapslake.errors import MapslakeError
from mapslake.registry.load import Registry
from mapslake.resources import BUNDLED, PACKAGE
from mapslake.settings import Settings


def find_target(settings: Settings, dataset: str) -> Path:
    """`mef_irpef` is `mef/irpef.yaml`, in the user's registry or else the checkout's."""
    if len(dataset) > 60 or not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)+", dataset):
        raise MapslakeError(
            f"{dataset!r} is no dataset id. Give SOURCE_DATASET, such as ispra_rifiuti, in up to "
            "60 lower-case letters, digits and underscores."
        )
    if settings.registry is None and BUNDLED.is_relative_to(PACKAGE):
        raise MapslakeError(
            "There is no registry of yours to write to. Make a project with `mapslake init DIR` "
            "and run this inside it, or set MAPSLAKE_REGISTRY."
        )
    folder = settings.registries[-1]
    existing = Registry(settings).paths.get(dataset)
    if existing and existing.parent.parent == folder:
        return existing
    # A known source may have several words, as regione-marche has.
    known = [path.name for registry in settings.registries for path in registry.glob("*/")]
    fitting = [name for name in known if dataset.startswith(name.replace("-", "_") + "_")]
    source = max(fitting, key=len, default=dataset.partition("_")[0])
    return folder / source / f"{dataset[len(source) + 1 :]}.yaml"
