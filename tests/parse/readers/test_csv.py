import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapslake.errors import FileError
from mapslake.parse.readers.records import Records, split_lines

CLEAN = "codice;comune;valore\n058091;Roma;10,5\n040012;Forlì;20,5\n"
ROWS = [["058091", "Roma", "10,5"], ["040012", "Forlì", "20,5"]]
COMMAS = 'codice,comune,valore\n058091,Roma,"10,5"\n040012,Forlì,"20,5"\n'
FORMS = {
    "commas": COMMAS,
    "spaces after commas": COMMAS.replace(',"', ', "'),
    "bars": CLEAN.replace(";", "|"),
    "hint": "\ufeffsep=~\n" + CLEAN.replace(";", "~"),
    "utf-16": CLEAN.replace(";", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last end": CLEAN.strip(),
    "titles": "Tavola 1, per comune, 2024\nAutore;ISTAT;Roma\n;;\n" + CLEAN,
    "notes": CLEAN + "\nFonte: ISTAT, 2024\n(a);Dato provvisorio\n* stima\nEstratto il:;01/02/2024",
    "empty rows": CLEAN.replace("\n", "\n;;\n\n"),
    "empty first column": "".join(f";{line}\n" for line in CLEAN.splitlines()),
    "longer header": CLEAN.replace("valore", "valore;"),
    "longer rows": CLEAN.replace(",5", ",5;;"),
    "formulas": CLEAN.replace("058091", '="058091"'),
    "repeated header": CLEAN.replace("040012", "CODICE;Comune;valore\n040012"),
    "rule": CLEAN.replace("valore\n", "valore\n---;---;---\n"),
    "units": CLEAN.replace("valore\n", "valore\n;;kg\n"),
    "one row quoted twice": COMMAS.replace('058091,Roma,"10,5"', '"058091,Roma,""10,5"""'),
    "all quoted twice": "".join('"{}"\n'.format(r.replace('"', '""')) for r in COMMAS.splitlines()),
}
COLUMNS = ("codice", "comune", "valore")


def list_rejected(table):
    return [row.row_number for row in table.left_out if row.outcome == "rejected"]


@pytest.mark.parametrize("wanted", [COLUMNS, ()], ids=["sought", "unaided"])
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form, wanted):
    table = read(FORMS[form], *wanted)
    assert table.cells[[table.find_column(c) for c in COLUMNS]].to_numpy().tolist() == ROWS
    assert not list_rejected(table)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows(read):
    table = read('Titolo\n\ncodice;"valore\nin euro"\n1;2\n\n3;4\nFonte: prova\n')
    assert table.cells.index.tolist() == [4, 6]
    assert table.preamble == "Titolo"
    assert table.left_out == [(7, "set_aside", "a note: 'Fonte: prova'")]


def test_rows_that_might_be_data_are_not_taken_for_notes(read):
    table = read("comune;valore\nRoma;1\nFonte;2\nFonte Nuova;\n;*\n\n058091,10\n001001\n")
    assert table.cells["comune"].tolist() == [
        *("Roma", "Fonte", "Fonte Nuova", "", "058091,10", "001001")
    ]


def test_a_first_row_of_missing_marks_is_not_taken_for_the_header(read):
    assert len(read("comune;a;b\nRoma;n.d.;n.d.\nMilano;1;2\n").cells) == 2


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(read):
    table = read('id;nome;n\n1;"Bar Sport;5\n2;Da Gino;6\n3;Eni";7\n')
    assert table.cells["n"].tolist() == ["5", "6", "7"]


def test_groups_saved_without_their_merges_still_name_their_columns(read):
    table = read("Comune;Maschi;;Femmine;\n;2020;2021;2020;2021\nRoma;1;2;3;4\nBari;5;6;7;8\n")
    assert table.cells["Femmine 2021"].tolist() == ["4", "8"]


def test_an_unquoted_separator_in_a_name_is_mended(read):
    table = read("nome,posti\nSan Carlo,10\nSanta Rita,20\nPoliclinico, sede nuova,30\n")
    assert table.cells.loc[4].tolist() == ["Policlinico,sede nuova", "30"]


@pytest.mark.parametrize(
    "text",
    [
        "codice,valore\n001,1\n002,2\n003,12,5\n",
        "via,posti\nVia Po 1,1\nVia Dante 2,2\nVia Roma,12,5\n",
        "via,posti,note\nVia Po 1,1,\nVia Dante,2,3\nVia Roma,12,5,\n",
        "comune;valore\nRoma;1\nBari;2\nPisa;3;4\n",
        "comune;valore;anno\nRoma;1;2024\nBari;2;2024\nPisa;3",
    ],
)
def test_a_row_that_could_be_read_two_ways_is_rejected(read, text):
    table = read(text)
    assert list_rejected(table) == [4]
    assert table.cells.index.tolist() == [2, 3]


@pytest.mark.parametrize(
    ("rows", "rejected"),
    [
        ("Roma;1;2 Bari;4 Pisa;5;6", [3]),
        ("Roma;1; Bari;4 Pisa;5;6 Lodi;7 Enna;8;9", [3, 5]),
        ("Roma;1;2 Bari;4 Pisa;5;6 Lodi;7 Enna;8;9", []),
        ("Roma;1; Pisa;5;6 Enna;8;9 Bari;4 Lodi;7 Como;1;2", []),
        ("Roma;1;stima Bari;4 Pisa;5;stima", []),
    ],
    ids=["once", "writer pads", "writer never pads", "a block", "fits no other column"],
)
def test_a_short_row_is_rejected_if_its_figure_may_belong_further_right(read, rows, rejected):
    table = read("comune;a;b\n" + rows.replace(" ", "\n") + "\n")
    assert list_rejected(table) == rejected
    assert rejected or table.cells.set_index("comune").loc["Bari"].tolist() == ["4", ""]


def test_the_spec_settles_where_the_separator_belongs(read):
    table = read("via,posti\nVia Po 1,1\nVia Roma,12,5\n", spill="via")
    assert table.cells.loc[3].tolist() == ["Via Roma,12", "5"]


def test_a_header_that_lacks_a_name_loads_nothing_until_the_columns_are_named(read):
    text = "comune,valore\n1,Roma,10\n2,Bari,20\n"
    assert list_rejected(read(text, "comune", "valore")) == [2, 3]
    named = read(text, header="1", columns=["n", "comune", "valore"])
    assert named.cells["valore"].tolist() == ["10", "20"]


def test_headers_match_across_case_accents_and_punctuation(read):
    table = read("CITTA' ;Età 1-4 (a);Età 14;Stranieri;Stranieri %\nRoma;1;2;3;4\n")
    found = [
        table.find_column(h) for h in ("città", "eta 1 – 4", "stranieri", "Stranieri (%)", "x")
    ]
    assert found == ["CITTA'", "Età 1-4 (a)", "Stranieri", "Stranieri %", None]


@pytest.mark.parametrize("headers", [["totale"], ["a", "b"]])
def test_an_ambiguous_header_is_refused(read, headers):
    table = read("comune;Totale;Totale;a;b\nRoma;1;2;3;4\n")
    with pytest.raises(FileError, match="more than one column"):
        table.find_column(headers)
    assert table.cells[table.find_column("Totale [2]")].tolist() == ["2"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(st.text('ab1 ;,"è', max_size=4), min_size=3, max_size=3), min_size=1),
    st.sampled_from(";,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    cells = Records.from_lines(split_lines(text.getvalue().encode()), separator).drain()
    assert cells.to_numpy().tolist() == [[cell.strip() for cell in row] for row in rows]


def test_fuel_stations_with_a_bar_in_their_name_keep_their_comune(read_real):
    table = read_real("mimit/anagrafica_impianti_attivi_20260821.csv", "Comune", "Latitudine")
    station = table.cells.set_index("idImpianto").loc["52045"]
    assert (len(table.cells), table.left_out) == (23_973, [])
    assert station[["Comune", "Latitudine"]].tolist() == ["MONTESILVANO", "42.494978843183056"]


@pytest.mark.parametrize(
    ("name", "rows", "column", "value"),
    [
        ("dpc/classificazione2022.csv", 7904, "CodiceIstat", "26012"),
        ("interno/elenco-codici-comuni_2026-08-18.csv", 7894, "codice istat", "028001"),
        ("istat/P2_2025_it_Comuni.csv", 7896, "codice comune", "058091"),
        ("istat/elenco_comuni_italiani_2014-02-22.csv", 8057, "Codice NUTS2 2010", "ITC1"),
        ("istat/sdmx_22_289_aglie_by_sex.csv", 6, "REF_AREA", "001001"),
    ],
)
def test_publishers_files_are_read_unaided(read_real, name, rows, column, value):
    table = read_real(name)
    assert (len(table.cells), list_rejected(table)) == (rows, [])
    assert value in table.cells[table.find_column(column)].tolist()


def test_figures_above_the_header_are_accounted_for(read):
    table = read("001;5\ncodice;valore\n002;6\n", "codice", "valore")
    assert table.left_out == [(1, "set_aside", "above the header: '001 5'")]


def test_a_starred_name_in_a_list_is_not_a_note(read):
    assert len(read("nome;comune;sigla\nEni;Bari;BA\n*;Pisa;PI\n*Bar Sport;Roma;RM\n").cells) == 3
