"""The outcome of checks, and its record in the database."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from mapslake.db.connection import Connection


@dataclass(frozen=True)
class CheckResult:
    name: str
    metric: str
    """completeness, uniqueness, validity or consistency"""
    column_name: str | None
    outcome: str
    """passed, warned, failed or not_evaluated"""
    measured: float | None = None
    detail: str | None = None

    @property
    def is_blocking(self) -> bool:
        return self.outcome not in ("passed", "warned")

    def __str__(self) -> str:
        verdict = self.outcome.replace("_", " ")
        lines = [f"Check {verdict}: {self.name}", *(self.detail or "").splitlines()]
        return "\n  ".join(lines)


def record_results(
    db: Connection, dataset: str, batch_id: int | None, results: Iterable[CheckResult]
) -> None:
    with db.transaction(), db.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO quality.check_results (dataset, batch_id, name, metric, column_name,"
            " outcome, measured, detail) VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
            [(dataset, batch_id, *astuple(result)) for result in results],
        )
