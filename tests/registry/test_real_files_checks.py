"""Which figure of the lake answers each expected row. The values themselves are read in place.

A pattern is matched against `check @ territory @ period`, and the first that fits applies.
"""

from dataclasses import dataclass

NORTH = ("02", "04")
REST = tuple(f"{code:02}" for code in range(1, 21) if f"{code:02}" not in NORTH)
CARRIED = "carried to 2025-01-01: "


@dataclass
class Check:
    file: str
    dataset: str
    measures: dict
    period: str | None = ""
    """The lake's label for the period: by default the row's, and None for all."""
    areas: tuple = ()


def total(*variables, part=None, scale=1):
    def measure(probe):
        numbers = [n for name in variables for n in probe.cells(name, part)["number"].dropna()]
        return sum(numbers) * scale if numbers else "empty"

    return measure


def gold(variable):
    def measure(probe):
        values = probe.gold(variable).dropna()
        return values.sum() if len(values) else "empty"

    return measure


def text(variable):
    return lambda probe: probe.cells(variable)["text"].item()


def count(variable, condition="number.notna() or text.notna()"):
    return lambda probe: len(probe.cells(variable).query(condition))


def labelled(variable):
    """Count the comuni whose label is the last word of the check."""
    return lambda probe: (probe.cells(variable)["text"] == probe.row["check"][-1]).sum()


def share(part, whole):
    return lambda probe: 100 * total(part)(probe) / total(whole)(probe)


def rows_read(probe):
    return probe.count_rows("rows_loaded + rows_set_aside")


def rows_loaded(probe):
    return probe.count_rows("rows_loaded")


def rows_set_aside(probe):
    return probe.count_rows("rows_set_aside")


def census(year, file):
    measures = {"population": total("popolazione")}
    return Check(file, f"istat_censimento_{year}", measures, str(year))


def fuel(day, month):
    measures = {
        "data rows|stations": total("impianti"),
        "motorway stations": total("impianti_autostradali"),
    }
    return Check(day, "mimit_impianti_carburanti", measures, month)


def seismic(file, year):
    measures = {
        "data rows": rows_loaded,
        "zone": text("zona_sismica"),
        r"comuni whose label is exactly \d": labelled("zona_sismica"),
        "distinct zone labels": lambda probe: probe.cells("zona_sismica")["text"].nunique(),
    }
    return Check(file, "dpc_zone_sismiche", measures, year)


def broadband(day, quarter):
    measures = {
        "data rows": count("famiglie"),
        "households": total("famiglie"),
        "households reached by FTTH": total("famiglie_ftth"),
    }
    return Check(day, "agcom_banda_larga", measures, quarter)


PRIMARY = {"primary schools": total("primarie")}
SCHOOLS = PRIMARY | {
    "lower secondary schools": total("secondarie_primo_grado"),
    "upper secondary schools": total("secondarie_secondo_grado"),
}

# fmt: off
CHECKS = [
    census(1991, "Amministrative1991"),
    census(2001, "Amministrative2001"),
    census(2021, "Amministrative2021"),
    Check("elenco_comuni_italiani_2014", "istat_censimento_2011", {
        "population @ IT @ 2011.*": total("popolazione"),
    }, "2011"),
    Check("Classificazioni_stat", "istat_classificazioni_comuni", {
        "rows": rows_loaded,
        "area_km2": total("superficie_kmq"),
        "coastal_comuni": total("litoraneo"),
        "island_comuni": total("isolano"),
    }, None),
    Check("P2_2025", "istat_bilancio_demografico", {
        "rows": rows_loaded,
        "population @ .* @ 2025-01-01": total("popolazione"),
        "population @ .* @ 2025-12-31": total("popolazione_fine_anno"),
    }, "2025"),
    Check("22_289_population", "istat_popolazione", {
        "data rows": rows_read,
        "population.*": total("popolazione"),
    }),
    Check("aglie_by_age", "istat_popolazione_fasce_eta", {
        "population": total("popolazione"),
        "population, sum of single ages": total("fino_a_14", "da_15_a_64", "da_65"),
        "population aged 65 and over": total("da_65"),
    }),
    Check("aglie_by_sex", "istat_popolazione_fasce_eta", {
        "males": total("maschi"),
        "females": total("femmine"),
    }),
    Check("56_1045", "istat_iscritti_universita", {
        "data rows": rows_read,
        "comuni with a total": count("iscritti"),
        "students": total("iscritti"),
        "female students": total("iscritte"),
    }),
    Check("Frame_territoriale", "istat_frame_territoriale", {
        "data rows.*": rows_loaded,
        "local units": total("unita_locali"),
        "comuni with Addetti suppressed": count("addetti", "mark == 'suppressed'"),
        "persons employed, published cells": total("addetti"),
        "persons employed @ 001007.*": lambda probe: probe.cells("addetti")["mark"].item(),
        "value added.*": total("valore_aggiunto"),
        f"{CARRIED}local units": gold("unita_locali"),
    }),
    Check("tavole_nidi", "istat_nidi_regioni", {
        "users": total("utenti"),
        "Spesa media.*": gold("spesa_utenti_per_utente"),
    }),
    Check("pendolarismo", "istat_pendolarismo_regioni_2011", {
        "data rows": rows_loaded,
        "commuters": total("pendolari"),
        "commuters for work": total("per_lavoro"),
        "commuters for work to region 03": total("per_lavoro", part="03"),
        "commuters who leave the region": total("fuori_regione"),
    }),
    Check("Classi_di_Aree_Interne", "istat_aree_interne", {
        "rows": rows_loaded,
        "inner_area_comuni": count("classe", "text >= 'D'"),
        "class": text("classe"),
        "pole": text("codice_polo"),
    }, "2020"),
    Check("mappa-ai", "dpcoe_aree_interne", {
        "rows": rows_loaded,
        "population": total("popolazione"),
        "comuni_in_class_.": labelled("classe"),
        "travel_minutes": total("minuti_al_polo"),
    }, "2020"),
    Check("base_comunale", "mef_irpef", {
        "data rows": rows_read,
        "rows that are no comune": rows_set_aside,
        "taxpayers": total("contribuenti"),
        f"{CARRIED}taxpayers": gold("contribuenti"),
        f"{CARRIED}taxable income in euro": gold("reddito_imponibile"),
        f"{CARRIED}taxable income per taxpayer.*": gold("reddito_medio"),
    }),
    Check("subcomunale", "mef_irpef_subcomunale", {
        "data rows": rows_loaded,
        "distinct comuni": count("contribuenti"),
        "taxpayers.*": total("contribuenti"),
    }),
    Check("REG_tipo", "mef_irpef_regioni", {
        "data rows": rows_read,
        "taxpayers": total("contribuenti"),
        "Reddito agrario.*": total("reddito_agrario", part="minore di -1.000"),
    }),
    Check("Add_comunale", "mef_addizionale_comunale", {
        "rate in per cent": total("aliquota"),
        "exempt income in euro": total("soglia_esenzione"),
    }),
    seismic("classificazione2020", "2020"),
    seismic("classificazione2022", "2022"),
    seismic("classificazione2024", "2024"),
    seismic("maggio-2025", "2025"),
    Check("ita-province", "dpc_covid_province", {
        "data rows": rows_read,
        "rows that are a province": rows_loaded,
        "cases( assigned to a province)?": total("casi"),
    }),
    Check("scheda-province", "dpc_covid_province", {
        "data rows": rows_loaded,
        "cases assigned to a province|cases @ (?!Italia).*": total("casi"),
    }),
    Check("scheda-regioni", "dpc_covid_regioni", {
        "data rows": rows_loaded,
        "CASI TOTALI": total("casi"),
        "DECEDUTI": total("deceduti"),
        "DIMESSI/GUARITI": total("dimessi_guariti"),
    }),
    Check("solidarieta", "dpc_solidarieta_alimentare", {
        "data rows @ Italia": rows_loaded,
        "Contributo spettante, euro @ (?!Allegato).*": total("contributo"),
        "population": total("popolazione"),
    }, "2020"),
    Check("DatiComunali", "ispra_rifiuti_urbani", {
        "municipal waste in tonnes.*": total("rifiuti_urbani"),
        "sorted waste in per cent": share("raccolta_differenziata", "rifiuti_urbani"),
        "rows that refer to a group of comuni": count("rifiuti_urbani", "mark == 'grouped'"),
        f"{CARRIED}municipal waste in tonnes": gold("rifiuti_urbani"),
    }),
    Check("consumo_di_suolo", "ispra_consumo_suolo", {
        "data rows.*": count("suolo_consumato"),
        "Suolo consumato.*": total("suolo_consumato"),
        "Incremento netto.*": total("incremento_netto"),
    }, "2024"),
    Check("comuni_pir", "ispra_idrogeo_comuni", {
        "data rows": rows_loaded,
        "pop_res011": total("popolazione"),
        "pop_idr_p2": total("popolazione_alluvione_media"),
        "pop_idr_p3": total("popolazione_alluvione_alta"),
        "popfr_p3p4": total("popolazione_frana_elevata"),
        f"{CARRIED}pop_res011": gold("popolazione"),
    }),
    Check("province_pir", "ispra_idrogeo_province", {
        "data rows": rows_loaded,
        "pop_res011": total("popolazione"),
        "pop_idr_p2": total("popolazione_alluvione_media"),
    }),
    broadband("250331", "2025-Q1"),
    broadband("250630", "2025-Q2"),
    Check("votanti_europee", "interno_europee_2024_cuneo", {
        "data rows|comuni matched.*": rows_loaded,
        "electors": total("elettori"),
        "voters": total("votanti"),
        "turnout in per cent": gold("affluenza"),
    }),
    Check("arpae/", "arpae_rifiuti_urbani", {
        "data rows": rows_loaded,
        "municipal waste in kg": total("rifiuti_urbani"),
        f"{CARRIED}municipal waste in kg": gold("rifiuti_urbani"),
    }),
    Check("marche_affluenza", "regione_marche_regionali_2020", {
        "data rows": rows_read,
        "electors": total("elettori"),
        "voters": total("votanti"),
        f"{CARRIED}voters": gold("votanti"),
    }),
    Check("sicilia/classificazione", "regione_sicilia_classificazione_sismica", {
        "data rows": rows_loaded,
        "comuni in zone 1": labelled("zona_sismica"),
        "ag": total("accelerazione"),
        "zone": text("zona_sismica"),
    }, None),
    Check("dasoe", "regione_sicilia_covid_casi", {
        "data rows, Allegato 1": rows_loaded,
        "cases": total("casi"),
    }, None),
    Check("dasoe", "regione_sicilia_covid_vaccinati", {
        "data rows, Allegato 2": rows_loaded,
        "% vaccinati.*": total("una_dose"),
        "% Immunizzati": total("immunizzati"),
    }),
    Check("COMUNI_COVID19", "regione_lombardia_covid_comuni", {
        "data rows": rows_loaded,
        "TOTALE": total("casi"),
        "DECEDUTI": total("deceduti"),
    }),
    Check("PRV_TAMP", "regione_lombardia_covid_tamponi", {
        "data rows": rows_read,
        "positive swabs @ BERGAMO": total("tamponi_positivi"),
    }, None),
    Check("sose/", "sose_rifiuti_2015", {
        "data rows": rows_loaded,
        "POPOLAZIONE": total("popolazione"),
        "IND1": total("spesa_per_abitante"),
    }),
    Check("dtd/", "dtd_padigitale_infrastrutture", {
        "data rows": total("candidature"),
        ".*importo_finanziamento": total("importo"),
    }, None),
    Check("hlth_rs", "eurostat_posti_letto_regioni", {
        "data rows": rows_read,
        "beds .* @ IT.*": total("posti_letto"),
    }),
    Check("healthcare_IT", "eurostat_ospedali", {
        "data rows.*|hospitals": total("ospedali"),
        "beds": total("posti_letto"),
    }),
    Check("GRAFESTAT", "miur_scuole_statali", SCHOOLS | {
        "nursery schools": total("infanzia"),
        "upper secondary schools without.*": total("secondarie_secondo_grado_ordinarie"),
    }, areas=REST),
    Check("AUTSTAT", "miur_scuole_statali", PRIMARY, areas=NORTH),
    Check("GRAFEPAR", "miur_scuole_paritarie", SCHOOLS, areas=REST),
    Check("AUTPAR", "miur_scuole_paritarie", SCHOOLS, areas=NORTH),
    Check("dataset_18_", "salute_posti_letto_struttura", {
        "data rows": rows_loaded,
        "beds @ .* @ 2019": total("posti_letto"),
        "structures": total("strutture"),
        "acute beds": total("posti_letto_acuti"),
        "comuni with a structure": count("strutture", "number > 0"),
    }),
    Check("dataset_3_", "salute_asl_comuni", {
        "data rows": rows_loaded,
        "distinct comuni": count("numero_asl"),
        r"health authorities \(ASL\) @ Roma.*": total("numero_asl"),
        "population": total("popolazione"),
    }),
    Check("parafarmacie", "salute_parafarmacie", {
        "data rows": rows_loaded,
        "distinct sites|rows": total("parafarmacie"),
    }),
    fuel("20180416", "2018-04"),
    fuel("20260821", "2026-08"),
    Check("osm/", "osm_stazioni", {
        "data rows": rows_read,
        "rows with Comune ALTRO": rows_set_aside,
        "stations": total("stazioni"),
    }),
    Check("banche_succursali", "bancaditalia_sportelli", {
        "data rows.*": rows_read,
        "branches @ (ROMA|NONE)": total("sportelli"),
    }),
    Check("cinque_per_mille", "agenziaentrate_cinque_per_mille", {
        "data rows|beneficiaries": total("beneficiari"),
        "amount payable, euro": total("importo"),
    }),
    Check("altino", "adm_tabaccherie", {
        "data rows": rows_read,
        "active tobacconists": total("tabaccherie"),
        "with a vending machine": total("con_distributore"),
    }),
    Check("gradigiorno", "gazzetta_zone_climatiche", {
        "rows in zone [ABCDF]": labelled("zona"),
        "zone and degree days": lambda probe: (
            f"{text('zona')(probe)} {total('gradi_giorno')(probe):.0f}"
        ),
    }),
    Check("trenord", "trenord_gtfs", {"stops": rows_read}),
    Check("urbano_tte", "trentino_trasporti_gtfs_urbano", {"stops": total("fermate")}, None),
]
# fmt: on
