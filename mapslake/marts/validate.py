"""Refuses a mart that names a variable wrongly: its column would be empty and say nothing."""

from collections.abc import Mapping

from mapslake.errors import MapslakeError, SpecError, suggest_nearest
from mapslake.marts.definitions import LOOK_UP, Mart
from mapslake.registry.load import Registry
from mapslake.statuses import status_column


def validate_mart(mart: Mart, marts: Mapping[str, Mart], registry: Registry) -> None:
    if mart.name in registry.paths:
        raise SpecError(f"{mart.path}: gold.{mart.name} is a dataset's table. Rename the file.")
    uses = [*LOOK_UP.findall(mart.query), *((variable, "") for variable in mart.declared)]
    specs = {}
    for variable, key in dict.fromkeys(uses):
        table, _, column = variable.partition(".")
        if table in marts:
            continue
        try:
            if table not in specs:
                specs[table] = registry.get_dataset(table)
        except MapslakeError as error:
            raise SpecError(f"{mart.name} reads {variable}. {error}") from None
        spec = specs[table]
        if column not in ("anno", "periodo", *spec.variables, *map(status_column, spec.variables)):
            problem = f"{table} has no such variable.{suggest_nearest(column, spec.variables)}"
        elif split := [name for name, each in spec.dimensions.items() if not each.total]:
            problem = f"it has no total over {split[0]}. Join gold.{table} and choose a value."
        elif spec.territory.level != "comune" and not key:
            level = spec.territory.level
            problem = f"its level is {level}. Write {{{variable} by codice_{level}}}."
        else:
            continue
        raise SpecError(f"{mart.name} reads {variable}, but {problem}")
