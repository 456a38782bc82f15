"""Reasons for leaving a row out, and corrections to paste."""

import json
from functools import cached_property

import pandas as pd

from mapslake.registry.territory import CODE_ROLES, TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve.match import Ids, Key


class Wording:
    def __init__(self, history: History, spec: TerritorySpec) -> None:
        self.history, self.spec = history, spec

    def quote(self, key: Key) -> str:
        """Return `Comune 'Livo', Provincia 'CO'`."""
        columns = self.spec.key_columns
        quoted = [f"{columns[role][0]} {text!r}" for role, text in key.items() if text]
        return ", ".join(quoted) or "The row"

    def name(self, ids: Ids) -> str:
        """Return `Livo (013130) or Livo (022106)`."""
        labels = self.history.territories["label"]
        return " or ".join(f"{labels[id_]} ({self.find_code(id_)})" for id_ in sorted(ids))

    def find_code(self, territory_id: int) -> str:
        return self._latest_codes[territory_id]

    def explain_unknown(self, key: Key, where: str) -> str:
        if any(key.get(role) for role in (*CODE_ROLES, "name")):
            return f"{self.quote(key)} names no {self.spec.level}{where}."
        roles = (*CODE_ROLES, "name", "longitude", "latitude")
        columns = [texts[0] for role, texts in self.spec.key_columns.items() if role in roles]
        verb = "are" if len(columns) > 1 else "is"
        empty = " and ".join(columns) or "its geometry"
        return f"The row names no {self.spec.level}: {empty} {verb} empty."

    def explain_conflict(self, key: Key, found: dict[str, Ids]) -> str:
        claims = [f"{self.quote({r: key[r]})} is {self.name(ids)}" for r, ids in found.items()]
        return ", but ".join(claims) + "."

    def write_correction(self, key: Key, to: str, reason: str) -> str:
        """Return a line for the spec's `corrections`. JSON's quoting is valid YAML."""
        items = {**key, "to": to, "reason": reason}.items()
        fields = (f"{role}: {json.dumps(text, ensure_ascii=False)}" for role, text in items)
        return f"- {{{', '.join(fields)}}}"

    @cached_property
    def _latest_codes(self) -> pd.Series:
        codes = self.history.codes.sort_values("valid_from")
        return codes.groupby("territory_id")["identifier"].last()
