"""Reads one variable of a gold table, for the period and dimensions that a page asks for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from fastapi import HTTPException
from psycopg import sql

from mapslake.gold.table import read_columns
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.variables import VariableSpec
from mapslake.research.request import require_among
from mapslake.statuses import status_column
from mapslake.web.dashboard.pages import Visit

T = TypeVar("T")

DIMENSION_PREFIX = "by."
"""In an address, it keeps a dimension apart from the page's own parameters."""


@dataclass(frozen=True)
class Table:
    visit: Visit
    spec: DatasetSpec
    variables: list[str]
    """Those of the spec that the table has already."""
    dimensions: list[str]
    period: sql.Composable

    @classmethod
    def open(cls, visit: Visit, spec: DatasetSpec) -> "Table | None":
        columns = read_columns(visit.lake.db, spec.id)
        variables = [name for name in spec.variables if name in columns]
        dimensions = [name for name in spec.dimensions if name in columns]
        period = sql.Identifier("periodo" if "periodo" in columns else "anno")
        return cls(visit, spec, variables, dimensions, period) if variables else None

    def fetch(self, query: str, parameters: Any = None, **parts: Any) -> list[dict[str, Any]]:
        names = {"table": sql.Identifier("gold", self.spec.id), "period": self.period}
        return self.visit.fetch(sql.SQL(query).format(**names, **parts), parameters)

    def list_choices(self) -> dict[str, list[str]]:
        """Return the values that the table has, for `period` and for each dimension."""

        def list_distinct(column: sql.Composable) -> list[str]:
            query = "SELECT {column} AS item FROM {table} GROUP BY {column} ORDER BY 1"
            return [str(row["item"]) for row in self.fetch(query, column=column)]

        columns = {"period": self.period, **{n: sql.Identifier(n) for n in self.dimensions}}
        return self.keep("choices", lambda: {n: list_distinct(c) for n, c in columns.items()})

    def keep(self, what: Hashable, make: Callable[[], T]) -> T:
        """Keep what takes a scan of the whole table, until the table is next built."""
        query = "SELECT max(built_at), count(*) FROM silver.gold_builds WHERE dataset = %s"
        version = self.visit.lake.db.execute(query, [self.spec.id]).fetchone()
        return self.visit.site.small.get((self.spec.id, what, version, *self.dimensions), make)

    def read_latest_row(self, code: str) -> dict[str, Any] | None:
        """Return a territory's last period, at the total of each dimension that has one."""
        order = [
            sql.SQL(", {0} = {1} DESC, {0}").format(
                sql.Identifier(name), self.spec.dimensions[name].total or ""
            )
            for name in self.dimensions
        ]
        query = (
            "SELECT {period}::text AS period, * FROM {table} WHERE codice_istat = {code}"
            " ORDER BY 1 DESC {order} LIMIT 1"
        )
        return next(iter(self.fetch(query, code=code, order=sql.Composed(order))), None)


@dataclass(frozen=True)
class Selection:
    table: Table
    variable: str
    period: str
    dimensions: dict[str, str]
    choices: dict[str, list[str]]

    @classmethod
    def from_address(cls, table: Table) -> "Selection | None":
        """By default the first variable, the last period and totals. None if gold is empty."""
        asked = table.visit.request.query_params
        choices = table.list_choices()
        if not choices["period"]:
            return None
        dimensions = {}
        for name in table.dimensions:
            values, total = choices[name], table.spec.dimensions[name].total
            default = total if total and total in values else values[0]
            dimensions[name] = asked.get(DIMENSION_PREFIX + name, default)
        period = asked.get("period", choices["period"][-1])
        variable = asked.get("variable", table.variables[0])
        require_among("variable", variable, table.variables)
        for name, value in {"period": period, **dimensions}.items():
            require_among(name, value, choices[name])
        return cls(table, variable, period, dimensions, choices)

    @property
    def spec(self) -> VariableSpec:
        return self.table.spec.variables[self.variable]

    @property
    def address(self) -> dict[str, str]:
        dimensions = {DIMENSION_PREFIX + name: value for name, value in self.dimensions.items()}
        return {"variable": self.variable, "period": self.period, **dimensions}

    def read_territories(self) -> list[dict[str, Any]]:
        return self._read_cells(sql.SQL("{} = {}").format(self.table.period, self.period))

    def read_periods(self, code: str) -> list[dict[str, Any]]:
        cells = self._read_cells(sql.SQL("codice_istat = {}").format(code))
        if self.period not in (cell["period"] for cell in cells):
            name = self.table.spec.id
            raise HTTPException(404, f"gold.{name} has no row for {code!r} in {self.period}.")
        return sorted(cells, key=lambda cell: cell["period"])

    def read_quartiles(self) -> list[dict[str, Any]]:
        """Unlike a total, these mean something under every rule, and where cells are empty."""
        query = (
            "SELECT {period}::text AS period,"
            " percentile_cont(ARRAY[0.25, 0.5, 0.75]) WITHIN GROUP (ORDER BY {value}) AS quartiles"
            " FROM {table} WHERE true {dimensions} GROUP BY {period} ORDER BY 1"
        )
        what = "quartiles", self.variable, *self.dimensions.values()
        return self.table.keep(what, lambda: self._fetch(query))

    def _read_cells(self, condition: sql.Composable) -> list[dict[str, Any]]:
        return self._fetch(
            "SELECT codice_istat AS code, denominazione AS name, {period}::text AS period,"
            " {value} AS value, {status} AS status FROM {table} WHERE {condition} {dimensions}",
            condition=condition,
        )

    def _fetch(self, query: str, **parts: sql.Composable) -> list[dict[str, Any]]:
        conditions = [
            sql.SQL(" AND {} = {}").format(sql.Identifier(name), value)
            for name, value in self.dimensions.items()
        ]
        return self.table.fetch(
            query,
            value=sql.Identifier(self.variable),
            status=sql.Identifier(status_column(self.variable)),
            dimensions=sql.Composed(conditions),
            **parts,
        )
