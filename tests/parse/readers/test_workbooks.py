import io
import zipfile
from datetime import datetime

import pytest
import xlsxwriter

from mapslake.errors import FileError
from mapslake.parse.readers import list_tables


def write_workbook(fill):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yyyy"}) as book:
        fill(book)
    return data.getvalue()


def write_sheets(**sheets):
    def fill(book):
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for n, row in enumerate(rows):
                sheet.write_row(n, 0, row)

    return write_workbook(fill)


def test_numbers_and_dates_become_unambiguous_text(read):
    values = [1.234, "1.234", 58091, 1e-7, datetime(2024, 2, 1)]
    table = read(write_sheets(a=[["id", "v"], *enumerate(values)]))
    assert table.cells["v"].tolist() == ["1.234", "1.234", "58091", "0.0000001", "2024-02-01"]
    assert table.is_native("v").tolist() == [True, False, True, True, False]


def test_a_merged_label_is_repeated_but_not_a_merged_figure(read):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["regione", "comune", "spesa", "quota"])
        sheet.merge_range("A2:A3", "Lazio")
        sheet.write_column(1, 1, ["Roma", "Rieti"])
        sheet.merge_range("C2:C3", 100)
        sheet.write_formula("D2", "=1/0", None, "#DIV/0!")

    assert read(write_workbook(fill)).cells.to_numpy().tolist() == [
        ["Lazio", "Roma", "100", "#DIV/0!"],
        ["Lazio", "Rieti", "", ""],
    ]


def test_two_sheets_that_fit_are_refused_until_one_is_named(read):
    book = write_sheets(y2023=[["id", "v"], [1, 5]], y2024=[["id", "v"], [1, 6]])
    with pytest.raises(FileError, match=r"`read.sheet` to one of 'y2023', 'y2024'"):
        read(book, "id", "v")
    assert read(book, "id", "v", sheet="*24").cells["v"].tolist() == ["6"]
    with pytest.raises(FileError, match="has: 'y2023', 'y2024'"):
        read(book, sheet="2025")


def test_the_closest_sheet_is_returned_when_a_column_is_missing(read):
    book = write_sheets(
        legend=[["campo", "nota"], ["a", "b"], ["c", "d"]], data=[["id", "v"], [1, 5]]
    )
    assert read(book, "id", "v", "gone").name == "sample, sheet 'data'"


def test_a_cell_in_the_far_corner_is_refused_before_it_fills_memory(read):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.write("A1", "id")
        sheet.write("XFD1048576", "x")

    with pytest.raises(FileError, match="over the limit"):
        read(write_workbook(fill))


def test_an_ods_file_is_read(read):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="1.5"/>'
    rows = [text.format("comune") + text.format("v"), text.format("Roma") + number]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{space}:office:1.0" '
            f'xmlns:table="{space}:table:1.0" xmlns:text="{space}:text:1.0">'
            '<table:table table:name="a">'
            + "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
            + "</table:table></office:document-content>",
        )
    assert read(data.getvalue()).cells.to_dict("list") == {"comune": ["Roma"], "v": ["1.5"]}


def test_an_xml_workbook_keeps_cells_in_their_columns(read):
    cell = '<Cell{}><Data ss:Type="{}">{}</Data></Cell>'
    header = "".join(cell.format("", "String", name) for name in ("comune", "a", "b"))
    row = cell.format("", "String", "Roma") + cell.format(' ss:Index="3"', "Number", "1.234")
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    table = read(
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="a"><Table><Row>{header}</Row><Row>{row}</Row></Table>'
        "</Worksheet></Workbook>"
    )
    assert table.cells.loc[2].tolist() == ["Roma", "", "1.234"]
    assert table.is_native("b").all()


def test_nurseries_have_a_merged_header_a_subtitle_and_footnotes(read_real):
    table = read_real("istat/tavole_nidi_2023.xlsx", sheet="Tav. 1")
    assert table.cells.index.tolist() == list(range(5, 33))
    assert table.cells.loc[32, table.find_column("Utenti")] == "211659"
    for header in (
        "Spesa media per utente, Quota pagata dagli utenti",
        "Quota pagata dagli utenti",
    ):
        assert table.cells.loc[5, table.find_column(header)] == "1857"


def test_every_table_of_the_nurseries_workbook_finds_its_header(shared):
    tables = list_tables(shared / "data/istat/tavole_nidi_2023.xlsx", "nidi")
    assert len(tables) == 24
    assert all(table.cells.columns[0].startswith("REGION") for table in tables[1:])


def test_the_main_sheet_of_an_xls_file_is_found_unaided(read_real):
    table = read_real("istat/ElencoUnitaAmministrative1991.xls")
    assert (table.location, len(table.cells)) == ({"sheet": "Comuni1991"}, 8100)
