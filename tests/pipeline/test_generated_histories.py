"""Seeded runs of editions, against a plain model of what silver must remember."""

import random

import pytest

from mapslake.demo.places import FIRST_OWNERS
from tests.support import add_spec, query, run

SPEC = """
    title: Sample figures
    territory: {istat: codice}
    period: anno
    dimensions: {sesso: {total: null}}
    variables:
      valore: {rule: sum, completeness: 0, provisional: {stato: p}}
      classe: {type: string, completeness: 0}
    checks: {coverage: 0, max_row_loss: 100}
"""
CODES = [comune.code for comune in FIRST_OWNERS[:5]]  # The first three merge later.
HISTORY = """
    SELECT period::int, identifier, dimensions ->> 'sesso', split_part(attribute, '.', 2),
           value, mark, rank_of[batch_id::text]::int, is_current
    FROM silver.territory_attributes_history
    JOIN silver.territory_identifiers USING (territory_id),
    (
        SELECT jsonb_object_agg(id, rank - 1) AS rank_of
        FROM (SELECT id, rank() OVER (ORDER BY id) FROM bronze.batches WHERE dataset = %s) AS ranks
    ) AS batches
    WHERE scheme = 'istat' AND attribute ^@ %s
"""


def draw_edition(draw, year):
    return [
        (code, year, sex, *map(draw.choice, (["1", "2.5", "", "n.d."], "abb", ["", "", "p"])))
        for code in CODES
        for sex in "FM"
        if draw.random() < 0.9
    ]


def list_cells(edition):
    for code, year, sex, number, text, state in edition:
        yield year, code, sex, "classe", text, None
        if number == "n.d.":
            yield year, code, sex, "valore", None, "suppressed"
        elif number:
            yield year, code, sex, "valore", number, "provisional" if state else None


def model_history(editions):
    """Return every cell, with the edition that opened it and whether it is current."""
    current, closed = {}, []
    for number, edition in enumerate(editions):
        cells, year = set(list_cells(edition)), edition[0][1]
        gone = [cell for cell in current if cell[0] == year and cell not in cells]
        closed += [(*cell, current.pop(cell), False) for cell in gone]
        current = dict.fromkeys(cells, number) | current
    return closed + [(*cell, number, True) for cell, number in current.items()]


def load(lake, folder, name, editions):
    lake = add_spec(lake, folder, SPEC, name.replace("_", "/"))
    for edition in editions:
        rows = [("codice", "anno", "sesso", "valore", "classe", "stato"), *edition]
        (folder / "file.csv").write_text("\n".join(";".join(map(str, row)) for row in rows))
        assert run(lake, name, folder / "file.csv") == ""
    history = query(lake, HISTORY, name, f"{name}.")
    assert sorted(history, key=repr) == sorted(model_history(editions), key=repr)
    return query(lake, f"SELECT * FROM gold.{name} ORDER BY anno, codice_istat, sesso")


@pytest.mark.parametrize("seed", range(3))
def test_history_is_kept_and_the_order_of_loading_does_not_matter(sample_lake, tmp_path, seed):
    draw = random.Random(seed)
    editions = [draw_edition(draw, draw.choice([2010, 2011, 2012])) for _ in range(6)]
    latest = list({edition[0][1]: edition for edition in editions}.values())
    gold = load(sample_lake, tmp_path, "test_all", editions)
    assert gold == load(sample_lake, tmp_path, "test_latest", latest[::-1])
    assert gold[-1][:2] == ("801014", "Tre Valli Esempio")
