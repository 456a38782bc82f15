"""Publishers' own layouts, where the real file at hand is a conversion. The rows are made up."""

from datetime import date

import pytest

from mapslake.lake import open_lake
from mapslake.parse.batch import list_wanted
from mapslake.parse.readers import read_table
from mapslake.parse.source import SourceTable
from mapslake.parse.tables import parse_tables
from mapslake.registry.load import Registry
from mapslake.territories.history import load_history

WASTE = (
    "Produzione e raccolta differenziata\n"
    "IstatComune;Comune;Dato riferito a;Carta e cartone (t);Vetro (t);Legno (t);Metallo (t);"
    "Plastica (t);RAEE (t);Tessili (t);Totale RD (t);Totale RU (t)\n"
    "\t12058091;ROMA;Comune;1;1;1;1;1;1;1;700,5;1.234,5;\n"
    "\t01001002;AIRASCA;Vedi aggregazione;\n"
)
BROADBAND = (
    'Regione;Provincia;Comune;pro_com;"Celle\nraggiunte";' + ";".join("abcdefghijklmn") + "\n"
    "Lazio;Roma;Roma;58091;1;1;1;1;1;1;1;1;1;1.300;1.200;1;92%;90%;90%\n"
)
PARAPHARMACIES = (
    "codice_identificativo_sito;sito_logistico;codice_comune;data_fine_validita\n"
    "1;Catena;058091;-\n2;Catena;058091;-\n3;Chiusa;058091;31/12/2020\n"
)
DONATIONS = (
    "Prog;PR;Comune;Numero scelte;Importo totale erogabile\n"
    "1;RM;ROMA;1.000;1.500,25\n2;RM;ROMA;3;100,25\n"
)
COVID = (
    "data,denominazione_regione,ricoverati_con_sintomi,terapia_intensiva,isolamento_domiciliare,"
    "totale_positivi,dimessi_guariti,deceduti,totale_casi,tamponi\n"
    "2024-03-24T17:00:00,P.A. Bolzano,1,2,3,6,7,8,21,30\n"
)
STUDENTS = (
    "REF_AREA,SEX,CITIZENSHIP,FIELD_STUDY,TIME_PERIOD,OBS_VALUE\n"
    "058091,9,TOTAL,99,2024,50\n058091,2,TOTAL,99,2024,30\n058091,9,FRG,99,2024,5\n"
)


@pytest.fixture(scope="module")
def lake(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield lake


@pytest.mark.parametrize(
    ("dataset", "position", "content", "variable", "figure"),
    [
        ("ispra_rifiuti_urbani", 0, WASTE, "rifiuti_urbani", 1234.5),
        ("agcom_banda_larga", 2, BROADBAND, "famiglie_ftth", 1200),
        ("salute_parafarmacie", 0, PARAPHARMACIES, "parafarmacie", 2),
        ("agenziaentrate_cinque_per_mille", 1, DONATIONS, "importo", 1600.5),
        ("dpc_covid_regioni", 0, COVID, "casi", 21),
        ("istat_iscritti_universita", 0, STUDENTS, "iscritte", 30),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_the_publishers_layout_is_read(
    lake, tmp_path, dataset, position, content, variable, figure
):
    spec, path = Registry(lake.settings).get(dataset), tmp_path / "file_20240617.csv"
    path.write_text(content)
    entry = spec.files[position]
    own = spec.apply_entry(entry)
    table = read_table(path, path.name, own.read, list_wanted(own))
    year = entry.list_years()[0] if entry.years else None
    source = SourceTable(table, path.name, year, date(2026, 1, 1), entry)
    parsed = parse_tables(load_history(lake.db), spec, [source])
    assert parsed.count_left_out("rejected") == 0
    assert parsed.figures[variable].sum() == figure
