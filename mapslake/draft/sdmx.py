"""Drafts for SDMX data: from a file of observations, or from a dataflow's structure."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import pandas as pd

from mapslake.draft.repeats import find_total, write_dimensions
from mapslake.draft.text import Content, Noted
from mapslake.errors import MapslakeError
from mapslake.parse.infer.headers import mentions, name_variable
from mapslake.parse.infer.keys import find_keys
from mapslake.parse.infer.rules import is_count
from mapslake.parse.readers import Table
from mapslake.registry.fetching import ISTAT_SDMX
from mapslake.territories.history import History

MAX_MEASURES = 100
STRUCTURE_HEADERS = {
    "Accept": "application/vnd.sdmx.structure+json;version=1.0",
    "Accept-Language": "it",
}
_FLOW = r"(?P<agency>[\w.]+)[,/](?P<id>[\w@$-]+)[,/](?P<version>\d[\d.]*|latest)"
_ADDRESSES = (
    rf"(?P<service>https?://.+)/data(flow)?/{_FLOW}(/(?P<key>[^/]+)(/all)?)?/?",
    r"(?P<service>https?://.+/rest)/data/(?P<id>[\w@$-]+)(/(?P<key>[^/]+)(/all)?)?/?",
    _FLOW.replace("[,/]", ","),
)
_MEASURE = r"^(data type|tipo dato\w*|indicator|indic \w+|measure|misura|unit)\b"
_PLACE = r"^(ref area|itter\d*|geo)$"
_NO_DIMENSION = (
    r"^(dataflow|structure\w*|action|last update|obs|conf status|note|base per|unit m\w+)"
)


@dataclass(frozen=True)
class Dataflow:
    service: str
    agency: str | None
    id: str
    version: str | None
    key: str | None
    years: dict[str, int]

    @property
    def structure_url(self) -> str:
        path = f"{self.agency or 'all'}/{self.id}/{self.version or 'latest'}"
        return f"{self.service}/dataflow/{path}?references=all&detail=referencepartial"


def find_dataflow(origin: str) -> Dataflow | None:
    """Recognise the address of a dataflow or of its data, or one of ISTAT's as `IT1,22_289,1.0`."""
    address = unquote(origin.partition("?")[0])
    match = next(filter(None, (re.fullmatch(form, address) for form in _ADDRESSES)), None)
    if match is None or re.search(r"\.(csv|xlsx?|zip|json|html?|pdf|ods|gz)$", address, re.I):
        return None
    parts, query = match.groupdict(), dict(parse_qsl(urlsplit(origin).query))
    years = {
        end: int(text)
        for end in ("start", "end")
        if (text := query.get(f"{end}Period", "")[:4]).isdecimal()
    }
    service, key = parts.get("service") or ISTAT_SDMX, parts.get("key")
    key = None if (key or "").lower() == "all" else key
    return Dataflow(service, parts.get("agency"), parts["id"], parts.get("version"), key, years)


def draft_observations(cells: pd.DataFrame, keys: list[str], period: str) -> Content:
    """Make a variable of each measure in a file, and a dimension of whatever else varies."""
    own = [h for h in cells if h not in (*keys, period) and not mentions(h, _NO_DIMENSION)]
    measure = next((header for header in own if mentions(header, _MEASURE)), None)
    varying = [h for h in own if h != measure and cells[h].nunique() > 1 and all(cells[h] != "")]
    dimensions = write_dimensions(cells, varying)
    codes = cells[measure].unique() if measure else ()
    labels = {code: code.partition(": ")[2] or code for code in codes}
    variables = _write_measures(measure, labels, dimensions)
    return ({"dimensions": dimensions} if dimensions else {}) | {"variables": variables}


def draft_structure(history: History, flow: Dataflow, reply: Any) -> Content:
    """Draft a query for every measure, at the total of each dimension that has one."""
    try:
        about, codes = reply["data"]["dataflows"][0], _list_codes(reply["data"], flow)
        name = ",".join(about[part] for part in ("agencyID", "id", "version"))
    except (LookupError, TypeError, AttributeError, ValueError):
        raise MapslakeError(
            f"{flow.structure_url} did not describe a dataflow in SDMX-JSON with the dimensions "
            "of the key. Check the address, or give `new` a file of its data."
        ) from None
    place = next((dimension for dimension in codes if mentions(dimension, _PLACE)), None)
    keys = place and find_keys(history, Table.from_rows([place], ([c] for c in codes[place])))
    if not (place and keys):
        raise MapslakeError(f"{name} has no dimension of Italian comuni, provinces or regions.")
    measure = next((dimension for dimension in codes if mentions(dimension, _MEASURE)), None)
    key = dict(zip(codes, (flow.key or "." * (len(codes) - 1)).split("."), strict=True))
    dimensions: dict[str, Noted] = {}
    for dimension, labels in codes.items():
        if dimension in (place, measure) or len(labels) == 1:
            continue
        named = [code for code, label in labels.items() if label.lower() in ("totale", "total")]
        total = named[0] if len(named) == 1 else find_total(dimension, labels)
        total = "A" if dimension.upper() == "FREQ" and "A" in labels else total
        if total and not key[dimension]:
            key[dimension] = total
        else:
            entry = Noted({"column": dimension, "total": total}, "")
            dimensions[name_variable(dimension, dimensions)] = entry
    variables = _write_measures(measure, codes[measure] if measure else {}, dimensions)
    for variable in variables.values() if len(variables) > 1 else ():
        # A list of codes can be wider than the data.
        variable.value |= {"required": False, "completeness": 0}
    query = {"flow": name, "key": ".".join(key.values()), **flow.years}
    entry_keys = ({} if flow.service == ISTAT_SDMX else {"url": flow.service}) | {"sdmx": query}
    note = (
        f"The key's positions are {'.'.join(codes)}. To divide by one that is held at its total, "
        "empty its position and add it to `dimensions`. Add `years` to ask for a year at a time."
    )
    return {
        "title": about.get("name") or about["id"],
        "files": [Noted(entry_keys, note)],
        "territory": keys.territory,
        "period": "TIME_PERIOD",
        **({"dimensions": dimensions} if dimensions else {}),
        "variables": variables,
        "checks": {"coverage": Noted(0, "A structure does not say; set it once the data is seen.")},
    }


def _list_codes(data: Any, flow: Dataflow) -> dict[str, dict[str, str]]:
    """Return each dimension's labels by code, in the key's order, as far as the query allows."""
    lists = {
        codelist["id"]: {c["id"]: c.get("name") or c["id"] for c in codelist.get("codes", ())}
        for codelist in data["codelists"]
    }
    allowed = {
        values["id"]: values["values"]
        for constraint in data.get("contentConstraints", ())
        for region in constraint.get("cubeRegions", ())
        for values in region.get("keyValues", ())
        if region.get("isIncluded", True) and "values" in values
    }
    listed = data["dataStructures"][0]["dataStructureComponents"]["dimensionList"]["dimensions"]
    listed = sorted(listed, key=lambda dimension: dimension.get("position", 0))
    asked = flow.key.split(".") if flow.key else [""] * len(listed)
    codes = {}
    for dimension, text in zip(listed, asked, strict=True):
        urn = dimension["localRepresentation"]["enumeration"]
        labels = lists[urn.rpartition(":")[2].partition("(")[0]]
        kept = text.split("+") if text else allowed.get(dimension["id"], labels)
        codes[dimension["id"]] = {code: labels.get(code, code) for code in kept}
    return codes


def _write_measures(
    measure: str | None, labels: dict[str, str], taken: dict[str, Noted]
) -> dict[str, Noted]:
    variables: dict[str, Noted] = {}
    for code, label in (labels or {"": "valore"}).items():
        keys: Content = {"column": "OBS_VALUE"} | ({"where": {measure: code}} if code else {})
        keys["rule"] = "sum" if is_count(label) else "none"
        note = "" if is_count(label) else "sum, if it adds up"
        is_off = len(variables) >= MAX_MEASURES
        variables[name_variable(label, [*taken, *variables])] = Noted(keys, note, is_off)
    return variables
