"""What a table's columns mean, and exactly which files they come from. All plain JSON."""

from collections.abc import Iterable
from datetime import date, datetime
from importlib.metadata import version
from typing import Any

from mapslake.db.connection import Connection, fetch_value
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.variables import VariableSpec
from mapslake.research.places import Places
from mapslake.silver.read import Edition, list_editions

STATUS_MEANINGS = {
    "observed": "As published.",
    "merged": "Combined from several territories by the variable's rule.",
    "provisional": "The publisher says that it may change.",
    "before_split": "Predates a split: donors still include the land that they gave up.",
    "partial": "Some parts are missing. The coverage column says how much is there.",
    "grouped": "Empty: the publisher gave one figure for a group of comuni.",
    "suppressed": "Empty: the publisher withheld it.",
    "incomplete": "Empty: the figure, a part of it, a weight or a rule is missing.",
}


def describe_variable(column: str, variable: VariableSpec) -> dict[str, Any]:
    entry = {
        "column": column,
        "label": variable.label,
        "unit": variable.unit,
        "type": variable.carried_type,
        "rule": variable.aggregation_rule,
    }
    ratio = {"ratio": list(variable.ratio), "scale": variable.scale} if variable.ratio else {}
    breaks = {str(year): reason for year, reason in variable.breaks.items()}
    return entry | ratio | ({"breaks": breaks} if breaks else {})


def describe_source(
    db: Connection, spec: DatasetSpec, editions: Iterable[Edition]
) -> dict[str, Any]:
    by_period = {edition.period: edition for edition in editions}
    query = "SELECT id, acquired_at, files FROM bronze.batches WHERE id = ANY (%s)"
    rows = db.execute(query, [[edition.batch_id for edition in by_period.values()]])
    batches = {
        id: {
            "acquired_at": acquired_at.isoformat(timespec="seconds"),
            "files": [{key: file[key] for key in ("name", "sha256")} for file in files],
        }
        for id, acquired_at, files in rows
    }
    return {
        "dataset": spec.id,
        **spec.model_dump(include={"title", "description", "publisher", "licence"}),
        "editions": [
            {"period": period.label, "geography_date": str(edition.geography.on_date)}
            | batches[edition.batch_id]
            for period, edition in sorted(by_period.items())
        ],
    }


def describe_places(places: Places) -> dict[str, Any]:
    return {
        "level": places.areas.level,
        "geography_date": str(places.areas.on_date),
        "statuses": STATUS_MEANINGS,
    }


def describe_dataset(db: Connection, spec: DatasetSpec) -> dict[str, Any]:
    """Return the codebook of `gold.<dataset>`. It changes only when the table or the spec does."""
    source = describe_source(db, spec, list_editions(db, spec.id))
    query = "SELECT max(built_at) FROM silver.gold_builds WHERE dataset = %s"
    built_at = fetch_value(db, query, [spec.id]) or datetime.now().astimezone()
    is_carried = spec.territory.level == "comune"  # Larger areas stay as published.
    return {
        "level": spec.territory.level,
        "geography_date": str(built_at.date()) if is_carried else None,
        "variables": [
            {"variable": f"{spec.id}.{name}", **describe_variable(name, variable)}
            for name, variable in spec.variables.items()
        ],
        "dimensions": {
            name: dimension.model_dump(include={"label", "total"})
            for name, dimension in spec.dimensions.items()
        },
        "statuses": STATUS_MEANINGS,
        "sources": [source],
        "citation": cite([source], built_at.date() if is_carried else None, built_at),
    }


def cite(sources: list[dict[str, Any]], geography: date | None, as_of: datetime) -> str:
    credits = "; ".join(
        f"{s['publisher'] or s['dataset']}, {s['title']} (licence: {s['licence']})" for s in sources
    )
    done = f"Carried to the territories of {geography}" if geography else "Prepared"
    when = as_of.isoformat(timespec="seconds")
    return f"{credits}. {done} with mapslake {version('mapslake')}, from the lake as of {when}."
