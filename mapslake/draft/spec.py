"""From a file or an address to the text of a spec, tried on that file."""

from dataclasses import dataclass
from pathlib import Path

from mapslake.draft.choose import Choice, choose_table
from mapslake.draft.origin import Sample, get_sample, get_structure
from mapslake.draft.places import write_checks
from mapslake.draft.sdmx import draft_structure, find_dataflow
from mapslake.draft.table import draft_table
from mapslake.draft.text import Content, Noted, drop_notes, write_yaml
from mapslake.errors import FileError
from mapslake.lake import Lake
from mapslake.parse.batch import list_wanted
from mapslake.parse.readers import read_table
from mapslake.parse.source import SourceTable
from mapslake.parse.tables import parse_tables
from mapslake.parsed import ParsedBatch
from mapslake.registry.spec import DatasetSpec
from mapslake.territories.history import History, load_history

_HEADING = (
    "A draft. Check each comment and rule, then add publisher, licence, frequency, theme and "
    "units. Where a rule is none or missing, merged comuni stay empty."
)
_MAX_OTHER_TABLES = 12


@dataclass
class Draft:
    text: str
    spec: DatasetSpec
    trial: ParsedBatch | FileError | None
    """What the spec makes of its file. None if it was drafted from a structure."""


def draft_spec(lake: Lake, origin: str, target: Path, table: str | None = None) -> Draft:
    """`target` is where the spec will be, and `table` names a sheet, member or table to read."""
    history, trial = load_history(lake.db), None
    if not Path(origin).is_file() and (flow := find_dataflow(origin)):
        content = draft_structure(history, flow, get_structure(lake, flow))
    else:
        with get_sample(lake, origin, target) as sample:
            content, trial = _draft_sample(history, sample, table)
    return Draft(write_yaml(content, _HEADING), _validate(content), trial)


def _draft_sample(
    history: History, sample: Sample, table: str | None
) -> tuple[Content, ParsedBatch | FileError]:
    choice = choose_table(history, sample.path, sample.name, table)
    keys, dating = draft_table(history, SourceTable(choice.table, sample.name), choice.keys)
    title = choice.table.preamble.partition("\n")[0][:200] or Path(sample.name).stem
    content: Content = {"title": title, "files": [sample.write_entry(dating.year)]}
    content |= _write_read(choice) | keys
    spec = _validate(content)
    try:
        found = read_table(sample.path, sample.name, spec.read, list_wanted(spec))
        year = int(dating.year) if dating.year else None
        parsed = parse_tables(history, spec, [SourceTable(found, sample.name, year)])
    except FileError as error:
        return content, error
    shares = 100 * parsed.periods["covered_count"] / parsed.periods["expected_count"]
    content.pop("checks", None)  # Parsing knows better: it counts each period, and lists by region.
    return content | write_checks(shares.min()), parsed


def _write_read(choice: Choice) -> Content:
    if not choice.has_siblings:
        return {}
    others = ", ".join(map(repr, choice.others[:_MAX_OTHER_TABLES]))
    more = len(choice.others) - _MAX_OTHER_TABLES
    note = f"`new --table` drafts from another table: {others}{f' and {more} more' * (more > 0)}."
    return {"read": Noted(choice.table.location, note if others else "")}


def _validate(content: Content) -> DatasetSpec:
    return DatasetSpec.model_validate(drop_notes(content))
