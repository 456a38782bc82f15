"""Commands that approve releases and send them to CKAN."""

import getpass
import logging
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from mapslake.cli.output import print_table
from mapslake.errors import MapslakeError

if TYPE_CHECKING:
    from mapslake.lake import Lake

log = logging.getLogger("mapslake")


def approve(
    dataset: Annotated[
        str, typer.Argument(help="The dataset or mart whose gold table is released.")
    ],
    reject: Annotated[bool, typer.Option("--reject", help="Reject the release.")] = False,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Take the approved release back.")
    ] = False,
    release: Annotated[
        str | None, typer.Option(metavar="HASH", help="Decide on this release, and no other.")
    ] = None,
    by: Annotated[str | None, typer.Option(help="Who decides. By default, your login.")] = None,
    reason: Annotated[str, typer.Option(help="Why. It is kept with the decision.")] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
) -> None:
    """Review a dataset's release, then approve and publish it, or reject or withdraw it."""
    from mapslake.catalog.ckan.sync import sync_ckan
    from mapslake.lake import open_lake

    if reject and withdraw:
        raise typer.BadParameter("give --reject or --withdraw, not both.")
    by = getpass.getuser() if by is None else by
    with open_lake() as lake:
        if withdraw:
            _withdraw(lake, dataset, release, by, reason, yes)
        else:
            _decide(lake, dataset, release, by, reason, yes, reject)
        if reject:
            return
        if not lake.settings.ckan_url:
            log.info("MAPSLAKE_CKAN_URL is not set, so no CKAN was told.")
        elif sync_ckan(lake, [dataset]) and withdraw:
            raise MapslakeError(f"the withdrawal is recorded, but CKAN may still show {dataset}.")


def publish() -> None:
    """Bring CKAN in step with the approvals, and list them. Exits 1 if it is still behind."""
    from mapslake.catalog.ckan.sync import sync_ckan
    from mapslake.lake import open_lake
    from mapslake.resources import read_sql

    with open_lake() as lake:
        if not lake.settings.ckan_url:
            log.info("MAPSLAKE_CKAN_URL is not set, so no CKAN was told.")
        faults = sync_ckan(lake)
        states = lake.db.execute(read_sql("releases/states"))
        print_table([column.name for column in states.description or ()], states)
    if faults:
        raise MapslakeError(f"CKAN is behind for {', '.join(faults)}.")


def _decide(
    lake: "Lake", name: str, pin: str | None, by: str, reason: str, yes: bool, is_rejection: bool
) -> None:
    from mapslake.catalog.releases.decisions import approve_release, reject_release
    from mapslake.catalog.releases.records import find_approval
    from mapslake.catalog.releases.review import review_release
    from mapslake.catalog.releases.tables import find_table
    from mapslake.cli.review_text import describe_review
    from mapslake.marts.store import read_sources
    from mapslake.pipeline.publish import list_stale_sources
    from mapslake.registry.load import Registry

    registry = Registry(lake.settings)
    table = find_table(registry, name, read_sources(lake.db, name) or ())
    if pin is None and not is_rejection:
        table.require_licence()
    if pin is None and (stale := list_stale_sources(lake, table)):
        raise MapslakeError(f"gold is out of date. First run `mapslake run {' '.join(stale)}`.")
    review = review_release(lake, table, pin)
    release, approval = review.release, find_approval(lake.db, name)
    table = find_table(registry, name, release.datasets)
    if not is_rejection:
        table.require_licence()
    print(*describe_review(table, review), sep="\n")
    if is_rejection:
        reason = reason if yes else _confirm("Reject", release.short_hash, reason)
        reject_release(lake, release, by, reason)
        print(f"Release {release.short_hash} is rejected.")
    elif approval and approval.release.is_same_as(release):
        print(f"Release {release.short_hash} is approved already.")
    else:
        reason = reason if yes else _confirm("Approve", release.short_hash, reason)
        approve_release(lake, table, release, by, reason)
        print(f"Release {release.short_hash} is approved.")


def _withdraw(lake: "Lake", name: str, pin: str | None, by: str, reason: str, yes: bool) -> None:
    from mapslake.catalog.releases.decisions import require_approved, withdraw_release

    release = require_approved(lake, name, pin)
    reason = reason if yes else _confirm("Withdraw", release.short_hash, reason)
    withdraw_release(lake, name, by, reason, release.hash)
    print(f"Release {release.short_hash} is withdrawn.")


def _confirm(verb: str, short_hash: str, reason: str) -> str:
    """Return the reason, asking for it if none was given."""
    try:
        typer.confirm(f"{verb} release {short_hash}?", abort=True)
        if not reason and sys.stdin.isatty():
            return str(typer.prompt("Why"))
    except typer.Abort:
        sys.exit(f"\nNothing was decided. To decide later, add `--release {short_hash} --yes`.")
    return reason
