"""What a load changed. Its counts are tested beside the extract of a revised dataset."""

from mapslake.db.frames import read_frame
from mapslake.research import diff


def test_cells_are_paired_by_hashing_and_ties_come_in_order(lake, load, monkeypatch):
    keys = "territory: {istat: c}\nperiod: a\nvariables: {paired: {rule: sum}}"
    for value in (1, 2):
        rows = (f"58091,{year},{value}" for year in (2022, 2020, 2021))
        load("paired", keys, " ".join(["c,a,paired", *rows]))
    plans = []

    def explain_and_read(db, statement, parameters):
        plans.extend(line for (line,) in db.execute(f"EXPLAIN {statement}", parameters))
        return read_frame(db, statement, parameters)

    monkeypatch.setattr(diff, "read_frame", explain_and_read)
    revisions = diff.diff_dataset(lake.db, "test_paired").revisions
    assert revisions["periodo"].tolist() == ["2020", "2021", "2022"]
    # A filter would try every pair of a series' cells: a minute for a revision of all comuni.
    assert plans and not [line for line in plans if "Join Filter" in line]
