"""Fictional IRPEF figures, under the headers that each edition has."""

from datetime import date

from mapslake.demo.places import REGION_NAME, count_residents, draw, list_comuni

Row = dict[str, str | int]

# The per cent of taxpayers who have each item, and its mean amount in euro.
_ITEMS = {
    "Reddito da fabbricati": (48, 1_300),
    "Reddito da lavoro dipendente e assimilati": (53, 21_000),
    "Reddito da pensione": (36, 17_000),
    "Reddito da lavoro autonomo (comprensivo dei valori nulli)": (1, 42_000),
    "Reddito da partecipazione (comprensivo dei valori nulli)": (4, 17_000),
    "Reddito imponibile": (96, 20_000),
    "Imposta netta": (77, 4_800),
    "Addizionale regionale dovuta": (73, 380),
    "Addizionale comunale dovuta": (62, 170),
    "Reddito complessivo": (98, 21_000),
    "Reddito complessivo minore o uguale a zero euro": (1, -900),
    "Reddito complessivo da 0 a 10000 euro": (27, 4_800),
    "Reddito complessivo da 10000 a 15000 euro": (13, 12_400),
    "Reddito complessivo da 15000 a 26000 euro": (30, 20_300),
    "Reddito complessivo da 26000 a 55000 euro": (22, 34_500),
    "Reddito complessivo da 55000 a 75000 euro": (2, 63_000),
    "Reddito complessivo da 75000 a 120000 euro": (2, 91_000),
    "Reddito complessivo oltre 120000 euro": (1, 210_000),
}
_FEWEST_SHOWN = 4


def list_tax_rows(year: int) -> list[Row]:
    """Like the real files, these name the comuni of the day when returns are filed."""
    rows: list[Row] = []
    for comune, plots in list_comuni(date(year + 1, 6, 30)).items():
        row: Row = {
            "Anno di imposta": year,
            "Codice catastale": comune.cadastral,
            "Codice Istat" if year <= 2011 else "Codice Istat Comune": comune.code,
            "Denominazione Comune": comune.name.upper(),
            "Sigla Provincia": comune.plate,
            "Regione": REGION_NAME,
            "Numero contribuenti": sum(count_taxpayers(plot, year) for plot in plots),
        }
        for item in _ITEMS:
            if item != "Reddito complessivo" or year >= 2023:
                row |= _fill_item(item, plots, year)
        rows.append(row)
    return rows


def count_taxpayers(plot: int, year: int) -> int:
    return count_residents([plot], year) * draw(66, 74, "taxpayers", plot, year) // 100


def _fill_item(item: str, plots: list[int], year: int) -> Row:
    share_pct, mean_eur = _ITEMS[item]
    count = amount = 0
    for plot in plots:
        persons = count_taxpayers(plot, year) * share_pct // 100
        level_pct = draw(85, 115, "wealth", plot) + year - 2018
        count, amount = count + persons, amount + persons * mean_eur * level_pct // 100
    is_shown = count >= _FEWEST_SHOWN
    return {
        f"{item} - Frequenza": count if is_shown else "",
        f"{item} - Ammontare{'' if year <= 2011 else ' in euro'}": amount if is_shown else "",
    }
