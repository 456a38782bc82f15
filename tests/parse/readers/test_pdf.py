import io

import pypdfium2
import pytest

from mapslake.errors import FileError
from mapslake.parse.readers import limits

REGIONS = "dpc/dpc-covid19-ita-scheda-regioni-20200324.pdf"
SICILY = "regione-sicilia/bollettino_dasoe_allegati_20211013.pdf"


def test_a_ruled_table_keeps_its_merged_header_and_its_empty_cell(read_real):
    table = read_real(REGIONS, "Regione", "Deceduti")
    basilicata = table.cells.set_index("Regione").loc["Basilicata"]
    assert (basilicata["DECEDUTI"], basilicata[table.find_column("DIMESSI/GUARITI")]) == ("1", "")
    assert table.cells["POSITIVI AL nCoV Terapia intensiva"].iloc[0] == "1194"


def test_blocks_without_a_header_are_one_table_across_pages(read_real):
    table = read_real("dpc/dpc-covid19-ita-scheda-province-20200324.pdf", columns=["nome", "casi"])
    rows = table.cells[~table.cells["nome"].str.match("(?i)totale|altro|.*in fase|.*aggiorna")]
    assert (len(rows), rows["casi"].astype(int).sum()) == (107, 67_044)


def test_positions_tell_comuni_from_districts_and_join_wrapped_names(read_real):
    cells = read_real(
        SICILY, "Distretto", "Comuni", pages="1-11", positions=[60, 180, 330, 395]
    ).cells
    cases = cells[cells["Distretto"] == ""].set_index("Comuni")["Casi ultimi 7gg"].astype(int)
    assert (len(cases), cases.sum(), cases["BARCELLONA POZZO DI GOTTO"]) == (390, 1974, 6)


def test_a_province_printed_once_is_filled_down(read_real):
    table = read_real(
        SICILY,
        pages="12-",
        positions=[170, 232, 345, 415, 500],
        columns=["provincia", "comune", "una dose", "immunizzati"],
        ignore=r"^(?!.*\d%)",
        fill_down="provincia",
    )
    assert len(table.cells) == 383
    assert table.cells.set_index("comune").loc["Aragona"].tolist() == [
        "Agrigento",
        "88,00%",
        "84,98%",
    ]


def test_rows_that_no_rule_divides_are_rejected_and_not_lost(read_real):
    table = read_real(SICILY, "Comune", pages="12")
    assert any(row.outcome == "rejected" and "Aragona" in row.reason for row in table.left_out)


def test_a_pattern_reads_cells_that_overlap_and_rejects_other_figures(read_real):
    table = read_real(
        "dpc/solidarieta_alimentare_contributi_20200329.pdf",
        pages="83-",
        pattern=r"(?P<codice>\d{10}) .* (?P<euro>[\d.]+,\d\d)",
        ignore="^Allegato",
    )
    cents = table.cells["euro"].str.replace(r"\D", "", regex=True).astype(int)
    assert (len(cents), cents.sum()) == (571, 1_305_416_075)
    assert ["31/12/2018" in r.reason for r in table.left_out if r.outcome == "rejected"] == [True]


def test_the_degree_days_parser_mends_misprints(read_real):
    table = read_real("gazzetta/dpr412-93_allA_tabellagradigiorno.pdf", parser="gradi_giorno")
    days = table.cells.set_index("comune")["gradi_giorno"]
    names = ["Sulmona", "Valfurva", "Cafasse", "Santo Stefano in Aspromonte"]
    assert (len(days), days[names].tolist()) == (8104, ["2038", "3971", "3039", "2141"])
    assert (table.cells["zona"] == "E").sum() == 4264


def test_a_scan_and_too_many_pages_are_refused(read, monkeypatch):
    document, data = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(3):
        document.new_page(600, 800)
    document.save(data)
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(FileError, match="over the limit of 2"):
        read(data.getvalue())
    with pytest.raises(FileError, match="has 3 pages"):
        read(data.getvalue(), pages="3-4")
    with pytest.raises(FileError, match="no text"):
        read(data.getvalue(), pages="1", pattern="(?P<a>.)")
