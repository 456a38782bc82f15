"""What CKAN should say about an approved release."""

import html
import re
from dataclasses import dataclass
from typing import Any

from mapslake.catalog.ckan.vocabularies import find_frequency, find_theme
from mapslake.catalog.releases.model import Decision
from mapslake.catalog.releases.tables import GoldTable

STATUS_NOTE = (
    "Figures for comuni are on the comuni in force when the release was made. Each has a status: "
    "observed (as published), merged (combined across a merger), provisional, before_split (it "
    "predates a split), grouped or suppressed (not given by the publisher), or incomplete "
    "(it, or a part of it, is missing). An empty cell is not a zero."
)


@dataclass(frozen=True)
class Package:
    approval: Decision
    fields: dict[str, Any]
    """As deploy/ckan's schema names them."""
    licence_iri: str
    descriptions: dict[str, str]
    """Of each column."""


def describe_package(table: GoldTable, approval: Decision, edited: dict[str, str]) -> Package:
    """`edited` holds a steward's descriptions by column, and the table's under ''."""
    release, licence = approval.release, table.require_licence()
    theme, subtheme = find_theme(table.theme)
    credits = (
        "; ".join(
            f"{source.publisher or source.source}, {source.title} ({source.licence})"
            for source in table.sources
        )
        or "ISTAT, territories and boundaries (CC-BY-4.0)"
    )
    # A steward's text is Markdown already; a spec's is plain.
    summary = edited.get("") or escape_markdown(table.description or table.title)
    periods = release.editions
    fields = {
        "title": table.title,
        "notes": f"{summary}\n\n{STATUS_NOTE}\n\nSource: {escape_markdown(credits)}.",
        "version": release.hash,
        "license_id": licence.name,
        "modified": approval.decided_at.date().isoformat(),
        "frequency": find_frequency(table.frequency),
        "theme": theme,
        "subtheme": subtheme or "",
        "temporal_start": str(min((period.first_date for period in periods), default="")),
        "temporal_end": str(max((period.last_date for period in periods), default="")),
        "provenance": (
            f"Made by mapslake from: {credits}. Changes: values typed and checked, and carried "
            f"across mergers of comuni. Release {release.hash} (the SHA-256 of the CSV file), "
            f"approved on {approval.decided_at:%Y-%m-%d}. The resource 'Provenance' lists each "
            "source file with its address and checksum."
        ),
    }
    descriptions = {c.name: edited.get(c.name) or c.note.description for c in release.columns}
    return Package(approval, fields, licence.iri, descriptions)


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*\[\]#])", r"\\\1", html.escape(text, quote=False))
