"""One made-up table of facilities, written in every format that mapslake reads."""

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pyogrio

SDMX = "http://www.sdmx.org/resources/sdmxml/schemas/v2_1"
PDF_EDGES = (20, 120, 320, 420, 520)
_PDF_ROWS = 50


def make_table(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(rows)
    kinds = np.array(["Scuola dell'infanzia", "Università", "Ufficio postale, sede 2", "Museo"])
    table = pd.DataFrame({"codice": [f"{n:06}" for n in random.integers(1001, 111_000, rows)]})
    table["nome"] = kinds[random.integers(0, len(kinds), rows)]
    for n in range(4):
        table[f"posti_{n}"] = random.integers(0, 50_000, rows)
        table[f"spesa_{n}"] = np.where(
            random.random(rows) < 0.05, np.nan, random.random(rows) * 1e4
        )
    return table.round(2)


def write_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False).encode()


def write_saved_csv(table: pd.DataFrame) -> bytes:
    """As a spreadsheet saves it in Italy, with a title and a footnote."""
    text = table.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n")
    return f"Tavola 1\r\n\r\n{text}\r\nFonte: prova\r\n".encode("cp1252")


def write_gzip(table: pd.DataFrame) -> bytes:
    return gzip.compress(write_csv(table), 1)


def write_zip(table: pd.DataFrame) -> bytes:
    return _zip({"dati.csv": write_csv(table)})


def write_fixed_width(table: pd.DataFrame) -> bytes:
    rows = table.iloc[:, :3].itertuples(index=False)
    return "".join(f"{code} {name:30} {places:8}\n" for code, name, places in rows).encode()


def write_xlsx(table: pd.DataFrame) -> bytes:
    return _capture(lambda file: table.to_excel(file, index=False, engine="xlsxwriter"))


def write_ods(table: pd.DataFrame) -> bytes:
    def write_cell(value: object) -> str:
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        number = f'office:value-type="float" office:value="{value}"' if value == value else ""
        return f"<table:table-cell {number}/>"

    rows = [tuple(table), *table.itertuples(index=False)]
    body = "".join(
        f"<table:table-row>{''.join(map(write_cell, r))}</table:table-row>" for r in rows
    )
    content = (
        f'<office:document-content><table:table table:name="a">{body}</table:table>'
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return _zip({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def write_json(table: pd.DataFrame) -> bytes:
    return f'{{"result": {{"records": {table.to_json(orient="records")}}}}}'.encode()


def write_nested_json(table: pd.DataFrame) -> bytes:
    records = json.loads(table.to_json(orient="records"))
    features = [{"id": n, "attributes": record} for n, record in enumerate(records)]
    return json.dumps({"features": features}).encode()


def write_sdmx(table: pd.DataFrame) -> bytes:
    def write_series(code: str, values: list[float]) -> str:
        observations = "".join(
            f'<g:Obs><g:ObsDimension value="{2020 + n}"/><g:ObsValue value="{value}"/></g:Obs>'
            for n, value in enumerate(values)
        )
        key = f'<g:SeriesKey><g:Value id="codice" value="{code}"/></g:SeriesKey>'
        return f"<g:Series>{key}{observations}</g:Series>"

    series = map(write_series, table["codice"], table[["posti_0", "posti_1"]].to_numpy().tolist())
    return (
        f'<m:GenericData xmlns:m="{SDMX}/message" xmlns:g="{SDMX}/data/generic">'
        f"<m:DataSet>{''.join(series)}</m:DataSet></m:GenericData>"
    ).encode()


def write_html(table: pd.DataFrame) -> bytes:
    rows = [tuple(table), *table.astype("str").fillna("").itertuples(index=False)]
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>\n" for row in rows)
    return f"<html><body><table>{body}</table></body></html>".encode()


def write_parquet(table: pd.DataFrame) -> bytes:
    return table.to_parquet()


def write_geojson(table: pd.DataFrame) -> bytes:
    return _capture(lambda file: pyogrio.write_dataframe(_draw(table), file, driver="GeoJSON"))


def write_shapefile(table: pd.DataFrame) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        _draw(table).to_crs(32632).to_file(f"{folder}/map.shp")
        return _zip({part.name: part.read_bytes() for part in Path(folder).iterdir()})


def write_gtfs(table: pd.DataFrame) -> bytes:
    """A trip of 20 calls for every two rows."""
    calls, stops = np.arange(len(table) * 10), np.arange(1000)
    frames = {
        "stops": {"stop_id": stops, "stop_lon": 9 + stops / 1e3, "stop_lat": 45},
        "trips": {"trip_id": calls[::20] // 20, "route_id": "r", "service_id": "s"},
        "calendar_dates": {"service_id": ["s"], "date": 20240110, "exception_type": 1},
        "stop_times": {
            "trip_id": calls // 20,
            "departure_time": "08:00:00",
            "stop_id": calls * 7 % len(stops),
            "stop_sequence": calls % 20,
        },
    }
    return _zip({f"{name}.txt": write_csv(pd.DataFrame(frame)) for name, frame in frames.items()})


def write_pdf(table: pd.DataFrame) -> bytes:
    """The first four columns, ruled, with their header on every page."""
    rows = table.iloc[:, :4].astype("str").fillna("").to_numpy().tolist()
    starts = range(0, len(rows), _PDF_ROWS)
    pages = [_draw_page([list(table)[:4], *rows[n : n + _PDF_ROWS]]) for n in starts]
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        "/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    text, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF"
    return f"{text}xref\n0 {size}\n{index}{trailer}".encode("cp1252")


def _draw_page(rows: list[list[str]]) -> str:
    tops = range(810, 810 - 15 * len(rows) - 1, -15)
    rules = [f"{PDF_EDGES[0]} {y} m {PDF_EDGES[-1]} {y} l S" for y in tops]
    rules += [f"{x} {tops[0]} m {x} {tops[-1]} l S" for x in PDF_EDGES]
    cells = [
        f"BT /F 9 Tf {x + 3} {y - 11} Td ({cell}) Tj ET"
        for y, row in zip(tops, rows, strict=False)
        for x, cell in zip(PDF_EDGES, row, strict=False)
    ]
    return "\n".join(rules + cells)


def _draw(table: pd.DataFrame) -> geopandas.GeoDataFrame:
    spread = np.linspace(0, 4, len(table))
    shapes = geopandas.points_from_xy(9 + spread, 41 + spread).buffer(0.01, quad_segs=2)
    return geopandas.GeoDataFrame(table, geometry=shapes).set_crs(4326)


def _capture(write: Callable[[io.BytesIO], object]) -> bytes:
    write(file := io.BytesIO())
    return file.getvalue()


def _zip(members: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()
