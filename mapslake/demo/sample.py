"""Writes the sample: a mirror of fictional files, laid out as the publishers lay out theirs."""

import csv
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path

from mapslake.demo.places import (
    CHANGES,
    PROVINCES,
    REGION_CODE,
    REGION_NAME,
    Comune,
    count_residents,
    draw,
    list_comuni,
    list_owners,
)
from mapslake.demo.taxes import Row, list_tax_rows

TODAY = date(2026, 1, 1)
IRPEF = "Redditi_e_principali_variabili_IRPEF_su_base_comunale_CSV_{year}.{extension}"
README = "SAMPLE DATA. Every place and figure in these files is fictional.\n"


def write_sample(folder: Path) -> None:
    for name, content in build_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def name_sample() -> str:
    """Return a name that changes whenever the sample does."""
    return f"sample {hashlib.sha256(b''.join(build_files().values())).hexdigest()}"


def build_files() -> dict[str, bytes]:
    variations = "Variazioni_amministrative_e_territoriali_dei_comuni_dal_1991"
    irpef_2018 = {IRPEF.format(year=2018, extension="csv"): _to_csv(list_tax_rows(2018))}
    return {
        "README.txt": README.encode(),
        "istat/ElencoUnitaAmministrative1991.xlsx": _to_workbook(_build_first_roster()),
        f"istat/{variations}_{TODAY}.xlsx": _to_workbook({"variazioni": list(_list_events())}),
        f"istat/situas_report61_comuni_{TODAY}.csv": _to_csv(_list_current(), "utf-8-sig"),
        f"istat/italy_istat_municipalities_sample_{TODAY.year}.geojson": _draw_map(),
        "istat/elenco_comuni_italiani_2014-02-22.csv": _to_csv(_list_census()),
        "interno/ANPR_archivio_comuni.csv": _to_csv(_list_cadastral_codes(), separator=","),
        f"mef/{IRPEF.format(year=2011, extension='csv')}": _to_csv(list_tax_rows(2011)),
        f"mef/{IRPEF.format(year=2018, extension='zip')}": _to_zip(irpef_2018),
        f"mef/{IRPEF.format(year=2023, extension='csv')}": _to_csv(list_tax_rows(2023)),
        "dpc/classificazione2022.csv": _to_csv(_list_zones(date(2022, 3, 31)), "utf-8-sig"),
        "dpc/classificazione2024.csv": _to_csv(_list_zones(date(2024, 3, 31)), "utf-8-sig"),
    }


def _build_first_roster() -> dict[str, list[Row]]:
    region = int(REGION_CODE)
    provinces: list[Row] = [
        {
            "COD_REG": region,
            "DEN_REG": REGION_NAME,
            "COD_PROV": int(code),
            "DEN_PROV": name,
            "SIGLA": plate,
        }
        for code, (name, plate) in PROVINCES.items()
    ]
    comuni: list[Row] = [
        {
            "COD_REG": region,
            "COD_PROV": int(comune.province),
            "PRO_COM": int(comune.code),
            "PRO_COM_T": comune.code,
            "COMUNE": comune.name,
            "POP_1991": count_residents(plots, 1991),
        }
        for comune, plots in list_comuni(date(1991, 10, 20)).items()
    ]
    return {"RipRegProv1991": provinces, "Comuni1991": comuni}


def _list_events() -> Iterator[Row]:
    """ISTAT writes a change once from the side of each comune."""
    for change in CHANGES:
        before, after, new = (
            list_owners(change.day - timedelta(1)),
            list_owners(change.day),
            change.to,
        )
        for old in dict.fromkeys(before[plot] for plot in change.plots):
            if old.code == new.code:
                yield _describe_event(change.day, "CD-Cambio denominazione", old, new)
                continue
            gives = "CECS-Cessione territorio" if old in after else "ES-Estinzione"
            takes = "AQES-Acquisizione per estinzione" if new in before else "CS-Costituzione"
            yield _describe_event(change.day, gives, old, new)
            yield _describe_event(change.day, takes, new, old)


def _describe_event(day: date, kind: str, comune: Comune, other: Comune) -> Row:
    return {
        "Anno evento": str(day.year),
        "Tipo variazione": kind,
        "Sigla automobilistica": comune.plate,
        "Codice Provincia/Uts": comune.province,
        "Codice Comune": comune.code,
        "Comune": comune.name,
        "Codice Uts associato": other.province,
        "Sigla automobilistica associata": other.plate,
        "Codice Comune associato": other.code,
        "Comune associato": other.name,
        "Data evento": f"{day:%d/%m/%Y}",
    }


def _list_current() -> list[Row]:
    return [
        {
            "Codice Regione": REGION_CODE,
            "Codice Provincia/Uts": comune.province,
            "Codice Comune (alfanumerico)": comune.code,
            "Comune": comune.name,
            "Comune (dizione italiana)": comune.name,
            "Regione": REGION_NAME,
            "Provincia/Uts": comune.province_name,
            "Sigla automobilistica": comune.plate,
            "Codice catasto": comune.cadastral,
        }
        for comune in list_comuni(TODAY)
    ]


def _list_cadastral_codes() -> list[Row]:
    days = [date(1861, 3, 17), *(change.day for change in CHANGES)]
    last_days = [*(day - timedelta(1) for day in days[1:]), date.max]
    rows: dict[Comune, Row] = {}
    for day, last_day in zip(days, last_days, strict=True):
        for comune in list_comuni(day):
            rows[comune] = rows.get(comune, {"DATAISTITUZIONE": str(day)}) | {
                "DATACESSAZIONE": str(last_day),
                "CODISTAT": comune.code,
                "CODCATASTALE": comune.cadastral,
                "DENOMINAZIONE_IT": comune.name.upper(),
            }
    return list(rows.values())


def _list_census() -> list[Row]:
    return [
        {
            "Codice Regione": REGION_CODE,
            "Codice Provincia": comune.province,
            "Codice Istat del Comune \n(formato alfanumerico)": comune.code,
            "Solo denominazione in italiano": comune.name,
            "Popolazione legale 2011 (09/10/2011)": count_residents(plots, 2011),
        }
        for comune, plots in list_comuni(date(2014, 2, 22)).items()
    ]


def _list_zones(day: date) -> list[Row]:
    return [
        {
            "REGIONE": REGION_NAME,
            "PROV_CITTA_METROPOLITANA": comune.province_name,
            "SIGLA_PROV": comune.plate,
            "COMUNE": comune.name,
            "COD_ISTAT_COMUNE": int(comune.code),
            "ZONA_SISMICA": ("1", "2", "2A", "3", "3S", "4")[draw(0, 5, "zone", plots[0])],
        }
        for comune, plots in list_comuni(day).items()
    ]


def _draw_map() -> bytes:
    """The plots are squares in the open Tyrrhenian Sea."""
    import shapely

    def draw_plot(plot: int) -> shapely.Polygon:
        row, column = divmod(plot, 5)
        return shapely.box(*(n / 20 for n in (240 + column, 795 + row, 241 + column, 796 + row)))

    features = [
        {
            "type": "Feature",
            "properties": {"com_istat_code": comune.code, "name": comune.name},
            "geometry": shapely.union_all([draw_plot(plot) for plot in plots]).__geo_interface__,
        }
        for comune, plots in list_comuni(TODAY).items()
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def _to_csv(rows: list[Row], encoding: str = "cp1252", separator: str = ";") -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding)


def _to_workbook(sheets: dict[str, list[Row]]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2026, 1, 1)})  # The same bytes every time.
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.write_row(0, 0, rows[0])
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, row.values())
    return content.getvalue()


def _to_zip(members: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member)
    return content.getvalue()
