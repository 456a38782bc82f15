"""A release's review, in words."""

from collections import Counter
from collections.abc import Iterator

from mapslake.catalog.releases.difference import Difference
from mapslake.catalog.releases.review import Review
from mapslake.catalog.releases.tables import GoldTable

_DECISIONS_SHOWN = 3


def describe_review(table: GoldTable, review: Review) -> Iterator[str]:
    release = review.release
    periods = list(dict.fromkeys(edition.period for edition in release.editions))
    span = ", ".join(periods) if len(periods) <= 12 else f"{periods[0]} to {periods[-1]}"
    yield f"gold.{table.name}: {table.title}"
    yield f"Release    {release.hash}"
    yield f"Frozen     {release.frozen_at:%Y-%m-%d %H:%M %Z}"
    size = f"{release.row_count:,} rows, {len(release.columns)} columns"
    yield f"Content    {size}; {span}" if span else f"Content    {size}"
    sources = ", ".join(f"{source.id} ({source.licence})" for source in table.sources)
    yield f"Sources    {sources or 'the territories'}"

    outcomes = Counter(check.outcome.replace("_", " ") for check in release.checks)
    yield f"Checks     {', '.join(f'{n} {outcome}' for outcome, n in outcomes.items()) or 'none'}"
    for check in release.checks:
        if check.outcome != "passed":
            yield f"  {check.subject}, {check.outcome}: {check.name}"
            yield from (f"    {line}" for line in (check.detail or "").splitlines())

    accepted = len(release.anomalies) - len(review.new_anomalies)
    earlier = f" new, {accepted} accepted before" if accepted else ""
    yield f"Anomalies  {len(review.new_anomalies) or 'none'}{earlier}"
    yield from (f"  {anomaly.message}" for anomaly in review.new_anomalies)

    if review.last_approved and review.difference:
        lines = list(_describe_difference(review.difference))
        yield f"Changes    {'' if lines else 'none '}since {review.last_approved.short_hash}"
        yield from (f"  {line}" for line in lines)
    else:
        yield "Changes    no release was approved before"
    for decision in review.decisions[:_DECISIONS_SHOWN]:
        yield (
            f"Earlier    {decision.release.short_hash} {decision.verdict} by {decision.decided_by} "
            f"on {decision.decided_at:%Y-%m-%d}: {decision.reason or 'no reason given'}"
        )


def _describe_difference(difference: Difference) -> Iterator[str]:
    lists = {
        "periods added": difference.periods_added,
        "periods removed": difference.periods_removed,
        "columns added": difference.columns_added,
        "columns removed": difference.columns_removed,
        "columns with another label, unit, rule or type": difference.columns_redescribed,
    }
    yield from (f"{what}: {', '.join(names)}" for what, names in lists.items() if names)
    if difference.rows_added or difference.rows_removed:
        yield f"rows: {difference.rows_added:,} added, {difference.rows_removed:,} removed"
    for change in difference.changes:
        old, new = ("empty" if v is None else repr(v) for v in (change.old, change.new))
        yield f"{change.column}: {change.cell_count:,} changed, as in {change.row}: {old} -> {new}"
