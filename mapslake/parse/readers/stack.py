"""Several members, sheets or tables as one."""

import pandas as pd

from mapslake.parse.readers.names import Wanted, fold
from mapslake.parse.readers.table import LeftOut, Table


def stack_tables(name: str, tables: list[Table], wanted: Wanted) -> Table:
    """Put tables below each other. Row numbers run on from one to the next."""
    names: dict[str, str] = {}
    cells, natives, shapes, left_out, offset = [], [], [], [], 0
    stacked = Table(pd.DataFrame(), name, "\n".join(dict.fromkeys(t.preamble for t in tables)))
    for table in tables:
        # A column keeps one name, even if its header changes from one part to the next.
        sought = {table.find_column(headers): fold(headers[0]) for headers in wanted if headers}
        renamed = {c: names.setdefault(sought.get(c) or fold(c), c) for c in table.cells.columns}
        if len(set(renamed.values())) < len(renamed):
            taken = list(renamed.values())
            renamed = {c: new if taken.count(new) == 1 else c for c, new in renamed.items()}
        index = table.cells.index + offset
        places = {key: place for key, place in table.location.items() if key not in table.cells}
        cells.append(table.cells.rename(columns=renamed).set_axis(index).assign(**places))
        native = pd.DataFrame({new: table.is_native(c) for c, new in renamed.items()})
        natives.append(native.set_axis(index))
        if table.geometry is not None:
            shapes.append(table.geometry.set_axis(index))
        left_out += [
            LeftOut(number + offset, outcome, f"{table.name}, row {number}: {reason}")
            for number, outcome, reason in table.left_out
        ]
        stacked.aliases |= {renamed.get(c, c): short for c, short in table.aliases.items()}
        offset = max(offset, *index[-1:], *(row.row_number for row in left_out[-1:]), 0)
    stacked.cells = pd.concat(cells).fillna("").astype("str")
    stacked.native = pd.concat(natives).fillna(False).astype(bool)
    stacked.geometry = pd.concat(shapes).reindex(stacked.cells.index) if shapes else None
    stacked.left_out = left_out
    return stacked
