"""Writes docs/datasets.md, the list of the bundled datasets. Run it with `make docs`."""

from itertools import groupby
from pathlib import Path

from mapslake.errors import SpecError
from mapslake.registry.load import Registry
from mapslake.registry.spec import BaseSpec, DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.settings import Settings

INTRODUCTION = """\
# Datasets

<!-- Generated from registry/ by `make docs`. Do not edit. -->

The registry holds {count} datasets of figures, besides the [territories](territories.md) and
[telemetry](#telemetry).

| state | datasets | meaning |
|---|---|---|
| verified | {verified} | A real file of it loads in the tests. |
| documented | {documented} | No real file has been tried: only a made-up one parses in the tests. |

A documented spec is written from the address, columns and codes that other public projects record.
It starts paused, and its first real file may need a correction or another limit in `checks`. Try
`mapslake run DATASET --dry-run`, and compare a few figures with the publisher's.

- Titles, themes, labels and rules for mergers are model-labelled, not the publishers' own.
- The unit `as published` means that the unit is not known: look it up before citing a figure.
- A licence is what the publisher or a reuser states. Check it before publishing.
- **By hand** marks a dataset with no known address: `mapslake run DATASET --file FILE`. Its spec
  describes the file.
- All requests to ISTAT's SDMX service share one [rate limit](bronze.md#limits). The first download
  of all its documented datasets takes at least half an hour.
"""


def write_page() -> str:
    specs, errors = Registry(Settings(data=Path())).load_all()
    if errors:
        raise SpecError("\n".join(map(str, errors.values())))
    datasets = sorted((s for s in specs if isinstance(s, DatasetSpec)), key=_name_macro_theme)
    verified = sum(spec.verified for spec in datasets)
    counts = {"count": len(datasets), "verified": verified, "documented": len(datasets) - verified}
    lines = [INTRODUCTION.format(**counts)]
    for theme, group in groupby(datasets, _name_macro_theme):
        lines += [f"## {theme}", "", "| dataset | title | theme | level | licence | state |"]
        rows = [_write_row(spec, spec.territory.level) for spec in group]
        lines += ["|---|---|---|---|---|---|", *rows, ""]
    lines += ["## Telemetry", "", "[Meter and sensor deliveries](telemetry.md).", ""]
    lines += ["| dataset | title | theme | source type | licence | state |"]
    lines += ["|---|---|---|---|---|---|"]
    lines += [_write_row(s, s.source_type) for s in specs if isinstance(s, TelemetrySpec)]
    return "\n".join([*lines, ""])


def _name_macro_theme(spec: DatasetSpec) -> str:
    return (spec.theme or "other").split("/")[0].replace("_", " ").capitalize()


def _write_row(spec: BaseSpec, kind: str) -> str:
    state = "verified" if spec.verified else "documented"
    cells = (
        f"[{spec.id}](../registry/{spec.source}/{spec.path.name})",
        spec.title.replace("|", r"\|"),
        (spec.theme or "").partition("/")[2],
        kind,
        spec.licence,
        state if any(entry.address for entry in spec.files) else f"{state}, by hand",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    Path("docs/datasets.md").write_text(write_page(), encoding="utf-8")
