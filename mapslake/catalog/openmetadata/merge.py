"""Decides what to change in an entity, from what it has, what we want and what we last wrote."""

import html
from dataclasses import dataclass, field

from mapslake.catalog.openmetadata.server import Json
from mapslake.catalog.openmetadata.tags import CLASSIFICATIONS

_TYPE_KEYS = ("dataType", "dataTypeDisplay", "dataLength", "arrayDataType", "precision", "scale")


@dataclass
class Merge:
    last: Json
    """What the last merge left in `written`."""
    written: Json = field(default_factory=dict)
    edits: dict[str, str] = field(default_factory=dict)
    """The texts that a steward wrote, by key."""

    def choose_text(
        self, key: str, found: str | None, wanted: str | None, *ours: str
    ) -> str | None:
        """`ours` are texts that the crawler may have copied from the lake."""
        sent, stored = self.last.get("texts", {}).get(key, (None, None))
        texts = self.written.setdefault("texts", {})
        # The server may rewrite a text as it stores it, so both forms are kept.
        is_ours = found == stored or html.unescape(found or "") in (wanted, *ours)
        if not (is_ours or (sent is None and not found)):
            texts[key] = [sent, stored]
            self.edits |= {key: found} if found else {}
            return found
        chosen = found if sent == wanted and found == stored else wanted
        texts[key] = [wanted, chosen]
        return chosen

    def note_stored(self, key: str, stored: str | None) -> None:
        if key in self.written["texts"] and key not in self.edits and stored:
            self.written["texts"][key][1] = stored

    def choose_children(self, found: list[Json], wanted: list[Json]) -> list[Json]:
        """Columns or tasks. They keep their tags and whatever else people gave them."""
        known = {child["name"]: child for child in found}
        children = []
        for ours in wanted:
            child = dict(known.get(ours["name"], {}))
            text = self.choose_text(
                f"child/{ours['name']}", child.pop("description", None), ours.get("description")
            )
            if child.get("dataType") != ours.get("dataType"):
                child = {key: value for key, value in child.items() if key not in _TYPE_KEYS}
            child = ours | child | {key: ours[key] for key in ours.keys() & {"downstreamTasks"}}
            child.pop("description", None)
            children.append(child | ({"description": text} if text else {}))
        return children

    def choose_tags(self, found: list[Json], wanted: list[str]) -> list[Json]:
        """A tag that a steward added stays, and one that they took off is not put back."""

        def is_outdated(tag: Json) -> bool:
            is_ours = tag["tagFQN"].partition(".")[0] in CLASSIFICATIONS
            return is_ours and tag["labelType"] == "Automated" and tag["tagFQN"] not in wanted

        seen = {*self.last.get("tags", ()), *(tag["tagFQN"] for tag in found)}
        self.written["tags"] = wanted
        label = {"source": "Classification", "labelType": "Automated", "state": "Confirmed"}
        added = [{"tagFQN": name, **label} for name in wanted if name not in seen]
        return [tag for tag in found if not is_outdated(tag)] + added

    def choose_owners(self, found: list[Json], wanted: Json | None) -> list[Json]:
        ids, last_ids = [owner["id"] for owner in found], self.last.get("owners", [])
        if wanted is None or ids != last_ids:
            self.written["owners"] = last_ids
            return found
        self.written["owners"] = [wanted["id"]]
        return found if ids == [wanted["id"]] else [wanted]
