"""How each dataset stands: what is wrong with it, how fresh it is, and whether it is public."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mapslake.catalog.releases.tables import GoldTable, NotPublishableError, describe_dataset
from mapslake.quality.freshness import Freshness, measure_freshness
from mapslake.registry.load import Spec
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql
from mapslake.web.dashboard.pages import Visit, name_dag
from mapslake.web.dashboard.visitor import Run


class Problem(NamedTuple):
    kind: str
    """failed, held, catalogue or overdue."""
    message: str


@dataclass(frozen=True)
class Standing:
    spec: Spec
    facts: dict[str, Any]
    """The columns of dashboard/standings.sql and releases/states.sql. None where it has no row."""
    freshness: Freshness
    run: Run | None
    may_see_files: bool

    @property
    def dag(self) -> str:
        return name_dag(self.spec)

    @property
    def quality(self) -> str | None:
        if self.facts["acquired_at"] is None:
            return None
        return "validato" if self.facts["is_validated"] else "in-revisione"

    @property
    def publication(self) -> str | None:
        facts = self.facts
        if facts["uncertified_count"]:
            return "to review"
        if facts["in_ckan"] and not facts["approved_release"]:
            return "still in CKAN"
        if self.freshness.state == "empty" and not facts["last_decision"]:
            return None
        if not isinstance(self.spec, DatasetSpec) or explain_refusal(describe_dataset(self.spec)):
            return "internal"
        if facts["has_unreviewed_figures"] or not facts["last_decision"]:
            return "to review"
        if facts["last_decision"] == "approved" and facts["in_ckan"] == facts["approved_release"]:
            return "in CKAN"
        return str(facts["last_decision"])

    @cached_property
    def problems(self) -> list[Problem]:
        facts, freshness = self.facts, self.freshness
        problems = [Problem("failed", message) for message in self._list_failures()]
        if facts["auto_held_because"]:
            problems.append(Problem("held", facts["auto_held_because"]))
        problems += [Problem("catalogue", fault) for fault in facts["catalog_faults"] or ()]
        if freshness.state == "overdue":
            late = f"Its latest period is {freshness.latest_period}. The next was due by"
            problems.append(Problem("overdue", f"{late} {freshness.due_date}."))
        return problems

    def _list_failures(self) -> list[str]:
        errors = [*(self.facts["errors"] or ()), *(self.facts["stage_errors"] or ())]
        if not errors and self.run and self.run.state == "failed" and self.dag == self.spec.id:
            return ["Its last run failed. The run's log in Airflow says why."]
        if errors and not self.may_see_files:
            return ["The error may quote its data: only a steward sees it."]
        return errors


def explain_refusal(table: GoldTable) -> str | None:
    """Say why a table may not be published, if it may not."""
    try:
        table.require_licence()
    except NotPublishableError as refusal:
        return str(refusal)
    return None


def read_standings(visit: Visit, specs: Sequence[Spec]) -> list[Standing]:
    facts: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(lambda: None))
    for query in ("dashboard/standings", "releases/states"):
        for row in visit.fetch(read_sql(query)):
            facts[row["dataset"]] |= row
    freshness, runs = measure_freshness(visit.lake.db, specs), visit.visitor.list_last_runs()
    return [
        Standing(s, facts[s.id], freshness[s.id], runs.get(name_dag(s)), visit.may_see_files(s))
        for s in specs
    ]
