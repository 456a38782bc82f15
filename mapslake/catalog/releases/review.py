"""What a steward sees before deciding."""

from dataclasses import dataclass

from mapslake.catalog.releases.decisions import list_new_anomalies
from mapslake.catalog.releases.difference import Difference, compare_releases
from mapslake.catalog.releases.files import list_drafts
from mapslake.catalog.releases.freeze import freeze_release
from mapslake.catalog.releases.model import SHORTEST_HASH, Decision, Release
from mapslake.catalog.releases.records import list_decisions, list_once_approved, restore_decisions
from mapslake.catalog.releases.tables import GoldTable
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.quality.anomalies import Anomaly


@dataclass(frozen=True)
class Review:
    release: Release
    decisions: list[Decision]
    """All those on the table, the newest first."""
    new_anomalies: list[Anomaly]
    """Those that no earlier approval has accepted."""
    last_approved: Release | None
    difference: Difference | None


def review_release(lake: Lake, table: GoldTable, pinned_hash: str | None = None) -> Review:
    """Review the table as it is now, or the release whose hash starts as given."""
    if pinned_hash is None:
        release = freeze_release(lake, table)
    else:
        release = find_release(lake, table, pinned_hash)
    decisions, anomalies = list_decisions(lake.db, table.name), list_new_anomalies(lake.db, release)
    last = next(iter(list_once_approved(lake.db, table.name)), None)
    difference = compare_releases(lake.storage, last, release) if last else None
    return Review(release, decisions, anomalies, last, difference)


def find_release(lake: Lake, table: GoldTable, pinned_hash: str) -> Release:
    """Look among the drafts, then the releases once approved, then at gold as it is now."""
    restore_decisions(lake, table.name)
    approved = list_once_approved(lake.db, table.name)
    for release in (*list_drafts(lake.storage, table.name), *approved):
        if release.has_hash(pinned_hash):
            return release
    release = freeze_release(lake, table)
    if not release.has_hash(pinned_hash):
        raise MapslakeError(
            f"{table.name} has no release {pinned_hash!r} (give at least {SHORTEST_HASH} "
            f"characters of its hash). Gold is now release {release.short_hash}: review that one."
        )
    return release
