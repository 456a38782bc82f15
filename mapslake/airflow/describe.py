"""What Airflow's UI says about a dataset."""

import re
from collections.abc import Iterable

from mapslake.registry.load import RunnableSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.registry.variables import VariableSpec

MAX_TAG_LENGTH = 100


def list_tags(spec: RunnableSpec) -> list[str]:
    themes = spec.theme.split("/")[:1] if spec.theme else []
    proof = "verified" if spec.verified else "documented"
    tags = {spec.source, f"updates:{spec.frequency}", proof, *themes}
    return sorted(tag[:MAX_TAG_LENGTH] for tag in tags)


def write_doc(spec: RunnableSpec) -> str:
    """Return the DAG's page, in Markdown."""
    facts = (spec.publisher or spec.source, spec.licence, spec.frequency, spec.theme)
    lines = [
        f"### {escape(spec.title)}",
        "",
        escape(spec.description),
        "",
        "| publisher | licence | frequency | theme |",
        "|---|---|---|---|",
        _write_row(facts),
        "",
        *_describe_content(spec),
        "",
        f"Fills the table `gold.{spec.id}` from the spec {escape(spec.source)}/"
        f"{escape(spec.path.name)} in the registry.",
    ]
    return "\n".join(lines)


def escape(text: str | None) -> str:
    """Return Markdown that shows the text as it is, on one line."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join((text or "").split()))


def _describe_content(spec: RunnableSpec) -> list[str]:
    if isinstance(spec, TelemetrySpec):
        tags = (_write_row((name, t.label, t.unit)) for name, t in spec.complete_tags().items())
        return ["| tag | meaning | unit |", "|---|---|---|", *tags]
    return [
        "| variable | meaning | type | unit | rule for mergers |",
        "|---|---|---|---|---|",
        *(_describe_variable(name, variable) for name, variable in spec.variables.items()),
    ]


def _describe_variable(name: str, variable: VariableSpec) -> str:
    meaning = variable.label or " / ".join(variable.ratio or (variable.column or ())[:1])
    return _write_row((name, meaning, variable.type, variable.unit, variable.aggregation_rule))


def _write_row(cells: Iterable[str | None]) -> str:
    return f"| {' | '.join(map(escape, cells))} |"
