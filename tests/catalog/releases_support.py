"""A small dataset of the sample's fictional comuni, and the steward's moves on it."""

import csv
import io
from dataclasses import dataclass, replace
from pathlib import Path

from mapslake.catalog.releases.decisions import approve_release
from mapslake.catalog.releases.records import find_approval
from mapslake.catalog.releases.review import review_release
from mapslake.catalog.releases.tables import find_table
from mapslake.lake import Lake
from mapslake.registry.load import Registry
from mapslake.upkeep.retract import choose_edition, retract_edition
from tests.support import add_spec, query, run

SPEC = """
title: Figures
description: Sample *figures* <b>for tests</b>
theme: economy/income/taxes
frequency: annual
territory: {istat: codice}
period: anno
variables:
  valore: {type: integer, rule: sum, unit: EUR, label: "=Value"}
  nota: {type: string}
checks: {coverage: 0}
"""


@dataclass
class Desk:
    lake: Lake
    folder: Path
    name: str = "test_figures"

    def __post_init__(self):
        self.codes = self.list_codes()
        self.write_spec()

    def list_codes(self):
        statement = (
            "SELECT identifier FROM silver.territory_identifiers AS code"
            " JOIN silver.territories AS place ON place.id = territory_id"
            " WHERE scheme = 'istat' AND type_code = 'comune' AND code.valid_to IS NULL"
            " AND place.valid_to IS NULL AND code.valid_from < '2000-01-01' ORDER BY 1 LIMIT 3"
        )
        return [code for (code,) in query(self.lake, statement)]

    def write_spec(self, text=SPEC, **keys):
        lines = [f"{key}: {value}\n" for key, value in ({"licence": "CC-BY-4.0"} | keys).items()]
        path = self.name.replace("_", "/", 1)
        self.lake = add_spec(self.lake, self.folder, text + "".join(lines), path)

    def configure(self, **settings):
        self.lake = replace(self.lake, settings=replace(self.lake.settings, **settings))

    def deliver(self, values, year=2023, notes=("a", "b", "c")):
        rows = zip(self.codes, [year] * 3, values, notes, strict=True)
        with (self.folder / "file.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("codice", "anno", "valore", "nota"), *rows])
        assert run(self.lake, self.name, self.folder / "file.csv") == ""

    def run_idle(self):
        assert run(self.lake, self.name) == ""

    @property
    def table(self):
        return find_table(Registry(self.lake.settings), self.name)

    def review(self, pinned_hash=None):
        return review_release(self.lake, self.table, pinned_hash)

    def approve(self, release=None, reason="Compared with the source"):
        release = release or self.review().release
        return approve_release(self.lake, self.table, release, "Ada", reason).release

    def retract(self, year=None):
        edition = choose_edition(self.lake, self.name, year, None)
        return retract_edition(self.lake, self.table.sources[0], edition, "Bea", "Wrong unit")

    @property
    def approved(self):
        approval = find_approval(self.lake.db, self.name)
        return approval and approval.release

    @property
    def faults(self):
        statement = "SELECT message FROM quality.catalog_faults WHERE dataset = %s"
        return "".join(message for (message,) in query(self.lake, statement, self.name))


def read_column(content, column):
    """Return the cells of a CSV file that are not empty."""
    rows = csv.DictReader(io.StringIO(content.decode(), newline=""))
    return [row[column] for row in rows if row[column]]
