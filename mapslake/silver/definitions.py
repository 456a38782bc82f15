"""The rows that give ids to a dataset's variables, series and periods."""

from collections.abc import Iterable

from psycopg.types.json import Jsonb

from mapslake.db.connection import Connection
from mapslake.periods import Period
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql


def define_variables(db: Connection, spec: DatasetSpec) -> None:
    variables = [
        {
            "name": name,
            "data_type": variable.type,
            "aggregation_rule": variable.aggregation_rule,
            "label": variable.label or (variable.column[0] if variable.column else name),
            "unit": variable.unit,
            "weight_kind": variable.weight and variable.weight.of,
            "weight_day": variable.weight and variable.weight.day,
            "weight_precedence": variable.weight and variable.weight.precedence,
        }
        for name, variable in spec.variables.items()
    ]
    parameters = {"dataset": spec.id, "source": spec.source, "variables": Jsonb(variables)}
    db.execute(read_sql("silver/define_variables"), parameters)


def define_series(
    db: Connection, spec: DatasetSpec, combinations: list[dict[str, str]]
) -> dict[str, list[int]]:
    """Return, by variable, the id of its series for each combination of dimensions."""
    totals = {name: dimension.total for name, dimension in spec.dimensions.items()}
    parameters = {
        "dataset": spec.id,
        "names": list(spec.stored_variables),
        "combinations": Jsonb(combinations),
        "totals": Jsonb(totals),
    }
    db.execute(read_sql("silver/define_series"), parameters)
    return dict(db.execute(read_sql("silver/find_series"), parameters).fetchall())


def define_periods(db: Connection, dataset: str, labels: Iterable[str]) -> dict[str, int]:
    """Return the id of each period, by label."""
    query = "SELECT label, id FROM silver.periods WHERE dataset = %s"
    known: dict[str, int] = dict(db.execute(query, [dataset]).fetchall())
    labels = list(labels)
    new = sorted(Period.from_label(label) for label in labels if label not in known)
    with db.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO silver.periods (dataset, label, year, start_date, end_date)"
            " VALUES (%s, %s, %s, %s, %s)",
            [(dataset, period.label, period.year, period.start, period.end) for period in new],
        )
    known = dict(db.execute(query, [dataset]).fetchall())
    return {label: known[label] for label in labels}
