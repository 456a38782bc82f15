"""Made-up files in the layout that a spec describes, about the sample's fictional places."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from itertools import product

from xlsxwriter import Workbook

from mapslake.bronze.local import list_patterns
from mapslake.registry.addresses import fill

FIGURE = 7
PLACES = {
    "comune": {"istat": "801005", "cadastral": "M805", "name": "Pian Esempio"},
    "provincia": {"istat": "IT801", "name": "Fintonia"},
    "regione": {"istat": "90", "name": "Esempiolandia"},
}
AREAS = {"province": "XF", "region": "Esempiolandia", "istat_province": "801"}


def write_batch(spec, mirror):
    """Write the files of the spec's first year into a mirror. Return that year and their paths."""
    year = min((year for entry in spec.files for year in entry.list_years()), default=None)
    folder = mirror / spec.source
    folder.mkdir(parents=True, exist_ok=True)
    if not spec.files:
        return year, [_write(spec, folder / "by_hand.csv", _list_rows(spec, 2021))]
    paths = []
    for entry in (entry for entry in spec.files if year in (entry.list_years() or [None])):
        own = spec.apply_entry(entry)
        rows = _list_rows(own, year or 2021)
        for number, part in enumerate(entry.parts or [""]):
            name = fill(list_patterns(spec, entry)[0], year, part)
            name = name.replace(".*", ".csv").replace("*", "20210630")
            held = rows
            if part and entry.sdmx:  # A code that some of the variables ask for.
                conditions = (pair for v in own.variables.values() for pair in v.where.items())
                header = next(header for header, c in conditions if part in c.one_of)
                held = [row for row in rows if row[header] == part]
            elif number:  # Another region's file.
                held = [row | {own.territory.istat[0]: f"802{number % 10 + 3:03}"} for row in rows]
            paths.append(_write(own, folder / name, held))
    return year, paths


def _list_rows(spec, year):
    """One row for each combination of dimensions and each condition that a variable has."""
    keys = PLACES[spec.territory.level] | AREAS
    base = {headers[0]: keys[role] for role, headers in spec.territory.key_columns.items()}
    if period := spec.period.column:
        school_year = f"{year - 1}{year % 100}" if spec.period.length == "school_year" else None
        base[period[0]] = f"30-06-{year}" if spec.period.format else school_year or str(year)
    for name, variable in spec.variables.items():
        if not variable.counts_rows:
            base[(variable.column or [name])[0].replace("{year}", str(year))] = str(FIGURE)
    base |= {header: "1" for v in spec.variables.values() for header in v.grouped}
    base |= _meet(spec.where, base)
    dimensions = {
        (dimension.column or [name])[0]: _list_codes(dimension)
        for name, dimension in spec.dimensions.items()
        if dimension.value is None
    }
    conditions = {str(v.where): _meet(v.where, base) for v in spec.variables.values()}
    return [
        base | dict(zip(dimensions, codes, strict=True)) | cells
        for codes in product(*dimensions.values())
        for cells in conditions.values()
    ]


def _list_codes(dimension):
    if dimension.total and not dimension.add_total:
        return list(dimension.values) or [dimension.total, "part"]
    return ["part"]


def _meet(where, cells):
    def choose(header, condition):
        if condition.one_of:
            return condition.one_of[0]
        texts = (cells.get(header, "5"), "70")
        return next(text for text in texts if re.fullmatch(condition.matches, text))

    return {header: choose(header, condition) for header, condition in where.items()}


def _write(spec, path, rows):
    if spec.read.sheet:
        sheets = defaultdict(list)
        for row in rows:
            sheets[row.pop("sheet", spec.read.sheet)].append(row)
        with Workbook(path) as workbook:
            for title, own in sheets.items():
                sheet = workbook.add_worksheet(title)
                for number, cells in enumerate(
                    [["A made-up table"], own[0], *map(dict.values, own)]
                ):
                    sheet.write_row(number, 0, list(cells))
        return path
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    if spec.read.member:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(spec.read.member.replace("*", "x"), text.getvalue())
    else:
        content = json.dumps({spec.read.records: rows}) if spec.read.records else text.getvalue()
        path.write_text(content, encoding="utf-8")
    return path
