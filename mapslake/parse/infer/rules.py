"""Suggests what a merged comune should get. A wrong `sum` is worse than an empty cell."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from mapslake.parse.infer.headers import is_identifier, mentions
from mapslake.registry.variables import Rule

_LIKELY_RULES: dict[Rule, str] = {
    "mean_area": r"dens\w*|altitudine|ab kmq?2?",
    "mean": (
        r"pct|perc\w*|p$|pc|per(?! (l|altr[oi]) )|ogni|su|sul|tass[oi]|rate|ratio|rapporto|quot[ae]"
        r"|share|incidenza|indic[ei]|ind\d*|index|idx|indicatore|medi[aeo]?|median[aeo]?|med|mean"
        r"|average|avg|\w*capit[ae]|aliquot[ae]|prezz[oi]|price|tariff[ae]|unitari[oa]|coeff\w*"
        r"|copertura|x ?100+|(kg|euro|eur|mq) ab\w*"
    ),
    "last": r"zona|zone|^class[ei]?|classificazione|grado|livello|fascia|flag|^tipo\w*",
    "none": (
        r"min|max|minim[oa]|massim[oa]|punteggio|score|rank\w*|posizione|soglia|delibera|protocollo"
        r"|civico|^anno|^eta|dimensione|ampiezza|durata|distanza|tempo|speranza|variazione|var"
        r"|crescita|^(n|nr|num|numero) \w+[ao]$"
    ),
}
"""The words of figures that do not add up, by the rule that usually suits them."""
_QUOTIENT = re.compile(r"/\s*(\D|100+\b|1[.,]000)|‰")
_COUNTS = (
    r"n|nr|num|numero|number|count|frequenza|tot|totale|total|pop\d*|popolazione|population"
    r"|abitanti|residenti|persone|maschi|femmine|uomini|donne|stranieri|famiglie|fam|nati|nascite"
    r"|morti|decessi|deceduti|immigrati|emigrati|iscritti|cancellati|saldo|contribuenti|elettori"
    r"|votanti|voti|addetti|dipendenti|occupati|imprese|unita locali|esercizi|edifici|abitazioni"
    r"|alunni|studenti|utenti|casi|positivi|posti|letti|arrivi|presenze|veicoli|autovetture"
    r"|incidenti|feriti|scuole|sportelli|beneficiari"
)
_AMOUNTS = (
    r"ammontare|importo|spes[ae]|reddito|euro|eur|fatturato|entrate|superficie|area|ettari|kmq|km2"
    r"|kg|tonnellate|tonn|t$|kwh|mwh|valore aggiunto"
)
_WHOLES = r"ammontare|tot|totale|superficie|ettari|kmq|km2|tonnellate"
# Territories differ in size, so what adds up varies far more than a mean or a rate does.
_MIN_SPREAD = 4
_MIN_ROWS_FOR_SPREAD = 20


class Suggestion(NamedTuple):
    rule: Rule
    """`sum`, or `none` wherever there is doubt."""
    reason: str
    likely: Rule = "none"
    """The rule to consider instead of `none`."""


_UNSURE = Suggestion("none", "sum, if it adds up")


def _match_rate(header: str) -> Rule | None:
    """Return the usual rule if a header is that of a share, a mean or a class."""
    rule = next((rule for rule, words in _LIKELY_RULES.items() if mentions(header, words)), None)
    return rule or ("mean" if _QUOTIENT.search(header) else None)


def is_count(header: str) -> bool:
    """Say whether a header is that of a number of people or things, in units."""
    is_scaled = mentions(header, rf"migliaia|milioni|mgl|mln|thousands?|millions?|000|{_AMOUNTS}")
    return mentions(header, _COUNTS) and not (is_scaled or _match_rate(header))


def suggest_rules(figures: pd.DataFrame, totals: Mapping[str, float]) -> dict[str, Suggestion]:
    """Judge each column by itself, then by whether it grows in step with one that adds up."""
    found = {h: suggest_rule(h, figures[h].to_numpy(float), totals.get(h)) for h in figures}
    sums = [header for header, suggestion in found.items() if suggestion.rule == "sum"]
    sizes = next(
        (figures[h] for h in sums if figures[h].max() > 20 * figures[h].median() > 0), None
    )
    for header in (h for h in found if found[h] == _UNSURE and sizes is not None):
        pair = pd.concat([figures[header], sizes], axis=1).dropna()
        # One large city can make any two columns correlate, but not their ranks.
        likeness = (frame.corr(min_periods=30).iloc[0, 1] for frame in (pair, pair.rank()))
        if all(measured > least for measured, least in zip(likeness, (0.9, 0.6), strict=True)):
            found[header] = Suggestion("sum", "grows with the territory's size")
    return found


def suggest_rule(header: str, values: np.ndarray, total: float | None = None) -> Suggestion:
    """`values` are the territories' figures, and `total` is what the file prints for them all."""
    values = values[~np.isnan(values)]
    if (likely := _match_rate(header)) and likely != "none":
        return Suggestion("none", f"not named like a sum: {likely}?", likely)
    if likely or is_identifier(header) or not len(values):
        return Suggestion("none", "not named like a sum")
    if total and len(values) > 1:
        if np.isclose(values.sum(), total, rtol=1e-4, atol=0):
            return Suggestion("sum", "adds up to the printed total")
        if values.min() <= total <= values.max():
            return Suggestion("none", "its printed total is no sum: mean or ratio?", "mean")
    sizes = np.abs(values[values != 0])
    spread = np.quantile(sizes, 0.9) / np.quantile(sizes, 0.1) if len(sizes) else 1
    is_spread = spread >= _MIN_SPREAD
    is_flat = len(sizes) >= _MIN_ROWS_FOR_SPREAD and spread < 1.5 and np.median(sizes) > 10
    is_whole = bool((values == np.round(values)).all())
    if mentions(header, _AMOUNTS):
        adds_up = is_spread or mentions(header, _WHOLES)
    else:
        adds_up = mentions(header, _COUNTS) and (is_whole or (is_spread and sizes.max() > 1000))
    if adds_up and not is_flat:
        return Suggestion("sum", "named like a count or an amount")
    return _UNSURE
