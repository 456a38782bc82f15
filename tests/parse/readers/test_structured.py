"""JSON, SDMX-ML, HTML and Parquet."""

import io
import json

import pyarrow as pa
import pytest
from pyarrow import parquet

from mapslake.errors import FileError

RECORDS = [{"id": "001", "v": 1.234}, {"id": "002", "v": None}]
ARRAYS = [["001", 1.234], ["002", None]]
SDMX = '<m:Data xmlns:m="http://www.sdmx.org/resources/sdmxml/schemas/v2_1/message">{}</m:Data>'


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps([RECORDS[:1], RECORDS[1:]]),
        json.dumps({"result": {"fields": [{"id": "id"}], "records": RECORDS}}),
        json.dumps({"features": [{"attributes": record} for record in RECORDS]}),
        json.dumps({"columns": ["id", "v"], "data": ARRAYS}),
        json.dumps([["id", "v"], *ARRAYS]),
        json.dumps({"id": ["001", "002"], "v": [1.234, None]}),
        json.dumps([record | {"tags": [{"t": 1}, {"t": 2}]} for record in RECORDS]),
        "\n".join(map(json.dumps, RECORDS)),
        "\n".join(json.dumps({"data": [record]}) for record in RECORDS),
    ],
)
def test_records_are_found_in_any_common_json_layout(read, text):
    table = read(text, "id", "v")
    columns = [table.find_column("id"), table.find_column("v")]
    assert table.cells[columns].to_numpy().tolist() == [["001", "1.234"], ["002", ""]]
    assert table.is_native(columns[1]).tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"error": {"code": 499, "message": "Token Required"}}', "Token Required"),
        ('{"a": [{"v": 1}], "b": [{"v": 2}]}', r"read\.records"),
        ('{"001": {"v": 1}, "001": {"v": 2}}', "two values for '001'"),
        ('{"columns": ["a", "v"], "data": [[1, 2], [3]]}', "record 2 has 1 values"),
        ('{"a":' * 40 + "1" + "}" * 40, "levels deep"),
        pytest.param("[" * 5000 + "1" + "]" * 5000, "levels deep", id="deep lists"),
        (SDMX.format("<m:ErrorMessage><Text>No results</Text></m:ErrorMessage>"), "No results"),
        ("<html><title>Accesso negato</title></html>", "Accesso negato"),
    ],
    ids=range(8),
)
def test_a_document_that_cannot_be_trusted_is_refused(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text, "v")


def test_nested_turnout_carries_the_fields_of_its_comune_and_province(read_real):
    table = read_real("interno/votanti_europee_20240609_PR027.json", records="enti.enti_f.com_vot")
    final = table.cells[table.cells["com"] == "4"]
    assert final["enti.enti_f.cod"].nunique() == len(final) == 247
    assert set(final[table.find_column("ente_p.cod")]) == {"27"}
    with pytest.raises(FileError, match=r"enti\.ente_p\.cod"):
        table.find_column("cod")


def test_branches_are_found_under_keys_that_are_codes(read_real):
    table = read_real("bancaditalia/banche_succursali_202503.json", columns=["comune", "via"])
    assert len(table.cells) == 18_959
    assert table.cells.loc[1, ["comune", "key 1", "key 2"]].tolist() == [
        "PESCARA",
        "08473",
        "15400",
    ]
    assert (table.cells["comune"] == "ROMA").sum() == 838


def test_generic_sdmx_has_a_row_per_observation(read_real):
    cells = read_real("istat/sdmx_56_1045_university_students.xml").cells
    torino = cells.query(
        "ITTER107 == '001272' and TIME_PERIOD == '2017' and SESSO == '9'"
        " and CITTADINANZA == 'TOTAL' and GRUP_CORSILAUREA == '99'"
    )
    assert (len(cells), torino["OBS_VALUE"].tolist()) == (7173, ["90461"])


def test_structure_specific_sdmx_has_the_same_columns(read):
    series = '<Series REF_AREA="IT"><Obs TIME_PERIOD="2024" OBS_VALUE="1.234"/></Series>'
    table = read(SDMX.format(f"<m:DataSet>{series}</m:DataSet>"))
    assert table.cells.loc[1].tolist() == ["IT", "2024", "1.234"]
    assert table.is_native("OBS_VALUE").all()


def test_sdmx_csv_has_a_decimal_point(read):
    table = read("DATAFLOW,REF_AREA,TIME_PERIOD,OBS_VALUE\nIT1:X(1.0),IT,2024,1.234\n")
    assert table.is_native("OBS_VALUE").all()


def test_an_html_table_is_chosen_by_its_header_and_its_spans_are_laid_out(read):
    table = read(
        "<table><tr><td>Menu<td><table><caption>Residenti</caption>"
        "<tr><th rowspan=2>Regione<th rowspan=2>Comune<th colspan=2>Sesso"
        "<tr><th>M<th>F"
        "<tr><td rowspan=2>Lazio<td>Roma<td><span style='display: none'>9</span>1<td>2"
        "<tr><td>Rieti<td>3<td>4<sup>1</sup></table></table>",
        "Comune",
        "Sesso F",
    )
    assert table.cells.to_numpy().tolist() == [
        ["Lazio", "Roma", "1", "2"],
        ["Lazio", "Rieti", "3", "4 (1)"],
    ]
    assert table.preamble == "Residenti"


def test_tobacconists_are_found_past_the_layout_table(read_real):
    cells = read_real("adm/cerca-concessioni_20260316_altino.html", "Comune", "Stato").cells
    assert cells.shape == (4, 12)
    assert (cells["Distr. Automatico"] == "SI").sum() == 2


def test_parquet_numbers_are_native_and_nulls_empty(read):
    data = io.BytesIO()
    parquet.write_table(pa.table({"a": [1.234, float("nan")], "b": [1e-9, None]}), data)
    table = read(data.getvalue())
    assert table.cells.to_numpy().tolist() == [["1.234", "0.000000001"], ["", ""]]
    assert table.is_native("a").tolist() == [True, False]


def test_cinque_per_mille_keeps_its_amounts(read_real):
    cells = read_real("agenziaentrate/cinque_per_mille_2022.parquet").cells
    amounts = cells.loc[cells["codice_comune"] == "001168", "importo_totale_erogabile"]
    assert (len(cells), round(amounts.astype(float).sum(), 2)) == (71_498, 10_695.89)


def test_a_single_record_without_its_list_is_not_lost(read):
    text = json.dumps([{"p": "a", "c": [{"v": 1}, {"v": 2}]}, {"p": "b", "c": {"v": 3}}])
    cells = read(text, records="c").cells
    assert cells[["p", "v"]].to_numpy().tolist() == [["a", "1"], ["a", "2"], ["b", "3"]]


def test_text_padded_with_nul_characters_loses_them(read):
    records = [{"comune": "Roma \0\0"}, {"comune": "Bari"}]
    stored = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(records), stored)
    for content in (json.dumps(records), stored.getvalue()):
        assert read(content).cells["comune"].tolist() == ["Roma", "Bari"]
