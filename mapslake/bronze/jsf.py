"""Fills in a JavaServer Faces search form as a browser would, and collects its results."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning

from mapslake.bronze.client import Client, Reply
from mapslake.bronze.incoming import MissingFileError
from mapslake.errors import MapslakeError, TransientError, suggest_nearest

VIEW_STATE = "javax.faces.ViewState"
_ROWS = "tbody > tr:not(.ui-datatable-empty-message)"


class Search:
    def __init__(self, client: Client, url: str, button: str, fields: Mapping[str, str]) -> None:
        self.client, self.url, self.button, self.fields = client, url, button, fields

    def submit_all(self, lists: Sequence[str]) -> list[tuple[str, Path]]:
        """Return the name and file of each page that has results."""
        pages = list(self._walk(lists, {}))
        if not pages:
            raise MissingFileError(f"{self.url} found no records.")
        return pages

    def _walk(self, lists: Sequence[str], chosen: dict[str, str]) -> Iterator[tuple[str, Path]]:
        form = self._open(chosen)
        if lists:
            options = form.find_field(lists[0]).select("option[value]:not([value=''])")
            if not options:
                raise TransientError(f"{self.url} offers no choice of {lists[0]} for {chosen}.")
            for option in options:
                yield from self._walk(lists[1:], chosen | {lists[0]: str(option["value"])})
        elif path := self._complete(form.submit(self.button), chosen):
            yield re.sub(r"[^\w-]+", "-", "_".join(chosen.values()) or "results") + ".html", path

    def _open(self, chosen: Mapping[str, str]) -> "_Form":
        """Start from the empty form each time: a view state is only good for the next request."""
        reply = self.client.request(self.url)
        buttons = _parse(reply).select("form [type=submit]")
        button = next((b for b in buttons if _label(b) == self.button), None)
        if button is None:
            raise MissingFileError(f"{self.url} has no form with a button {self.button!r}.")
        form = _Form(self.client, reply.url, button)
        for name, value in {**self.fields, **chosen}.items():
            form.choose(name, value)
        return form

    def _complete(self, reply: Reply, chosen: Mapping[str, str]) -> Path | None:
        """Return the page with all its rows, or None if it says that there are none."""
        page = _parse(reply)
        table = page.select_one("table[role=grid]")
        if table is None or table.tbody is None:
            raise TransientError(
                f"{self.url} came back with no table of results for {dict(chosen)}, "
                "which is not the same as finding none. Run it again later."
            )
        count = len(table.select(_ROWS))
        if not count or (
            count == 1 and len(table.tbody.select("td")) == 1 < len(table.select("th"))
        ):
            return None
        if not page.select_one(".ui-paginator"):
            return reply.path
        announced = re.search(r"rowCount:\s*(\d+)", str(page))
        widget = table.find_parent(class_="ui-datatable")
        if not announced or widget is None:
            raise MapslakeError(f"{self.url} has pages of results but does not say how many rows.")
        form, name, size = _Form(self.client, reply.url, table), str(widget["id"]), count
        while count < int(announced[1]):
            asked = {"pagination": "true", "first": count, "rows": size, "encodeFeature": "true"}
            update = form.call(name, name, {f"{name}_{k}": str(v) for k, v in asked.items()})
            rows = BeautifulSoup(f"<tbody>{update.get(name, '')}", "html.parser").select(_ROWS)
            if not rows or rows[0].get("data-ri", str(count)) != str(count):
                break
            table.tbody.extend(rows)
            count += len(rows)
        if count != int(announced[1]):
            raise TransientError(f"{self.url} announced {announced[1]} rows but gave {count}.")
        reply.path.write_bytes(page.encode())
        return reply.path


class _Form:
    """The form around an element, with what has been chosen in it."""

    def __init__(self, client: Client, page_url: str, element: Tag) -> None:
        form = element.find_parent("form")
        if form is None:
            raise MapslakeError(f"{page_url} has its results outside any form.")
        self.client, self.element, self.form = client, element, form
        self.url = urljoin(page_url, str(form.get("action", "")))
        self.values: dict[str, str] = {}

    def find_field(self, name: str) -> Tag:
        fields = {str(f["name"]).rsplit(":", 1)[-1]: f for f in self.form.select("[name]")}
        if name not in fields:
            raise MapslakeError(f"{self.url} has no field {name!r}.{suggest_nearest(name, fields)}")
        return fields[name]

    def choose(self, name: str, value: str) -> None:
        field = self.find_field(name)
        self.values[str(field["name"])] = value
        # mojarra.ab(this, event, 'change', what to send, what to redraw)
        if script := re.search(r"mojarra\.ab\(.*'([^']*)'\)", str(field.get("onchange", ""))):
            events = dict.fromkeys(
                ["javax.faces.behavior.event", "javax.faces.partial.event"], "change"
            )
            for id, markup in self.call(str(field["name"]), script[1], events).items():
                if old := self.form.find(id=id):
                    old.replace_with(BeautifulSoup(markup, "html.parser"))

    def submit(self, label: str) -> Reply:
        # The button's script adds parameters, without which the form comes back empty.
        added = dict(re.findall(r"'([^']+)':'([^']*)'", str(self.element.get("onclick", ""))))
        pressed = {str(self.element.get("name", "")): label}
        return self.client.request(self.url, self._read_values() | pressed | added)

    def call(self, source: str, render: str, parameters: Mapping[str, str]) -> dict[str, str]:
        """Send an ajax request, keep the next view state, and return the other updates by id."""
        ajax = {
            "javax.faces.partial.ajax": "true",
            "javax.faces.source": source,
            "javax.faces.partial.execute": source,
            "javax.faces.partial.render": render,
        }
        data = {**self._read_values(), **ajax, **parameters}
        reply = self.client.request(self.url, data, {"Faces-Request": "partial/ajax"})
        found = BeautifulSoup(reply.path.read_bytes(), "xml").select("update[id]")
        if not found:
            raise TransientError(f"{self.url} lost its session at {source}. Run it again later.")
        updates = {str(update["id"]): update.get_text() for update in found}
        for id in [id for id in updates if VIEW_STATE in id]:
            self.values[VIEW_STATE] = updates.pop(id)
        return updates

    def _read_values(self) -> dict[str, str]:
        values = {}
        for field in self.form.select("input[name], select[name]"):
            if field.name == "select":
                option = field.select_one("option[selected]") or field.option
                values[str(field["name"])] = str(option.get("value", "")) if option else ""
            elif field.has_attr("checked"):
                values[str(field["name"])] = str(field.get("value", "on"))
            elif field.get("type", "text") in ("text", "hidden"):
                values[str(field["name"])] = str(field.get("value", ""))
        return values | self.values


def _parse(reply: Reply) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        return BeautifulSoup(reply.path.read_bytes(), "lxml")


def _label(button: Tag) -> str:
    return str(button.get("value") or button.get_text()).strip()
