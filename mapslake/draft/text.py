"""A spec with its comments, as plain data and as YAML."""

import textwrap
from dataclasses import dataclass
from typing import Any

import yaml

Content = dict[str, Any]
_WIDTH = 100


@dataclass
class Noted:
    """A value with a comment."""

    value: Any
    note: str
    is_off: bool = False
    """It is written as a comment, for the user to switch on."""


def drop_notes(value: Any) -> Any:
    """Return what a YAML reader will see."""
    if isinstance(value, Noted):
        return drop_notes(value.value)
    if isinstance(value, dict):
        return {key: drop_notes(item) for key, item in value.items() if not _is_off(item)}
    if isinstance(value, list):
        return [drop_notes(item) for item in value if not _is_off(item)]
    return value


def write_yaml(content: Content, heading: str) -> str:
    return "\n".join([*_write_note(heading, ""), *_write_block(content, "")]) + "\n"


def _is_off(value: Any) -> bool:
    return isinstance(value, Noted) and value.is_off


def _write_block(block: Content | list, indent: str) -> list[str]:
    if isinstance(block, dict):
        items = [(f"{_write_inline(key)}:", item) for key, item in block.items()]
    else:
        items = [("-", item) for item in block]
    lines = []
    for lead, item in items:
        value, note = (item.value, item.note) if isinstance(item, Noted) else (item, "")
        start = f"{indent}{'# ' * _is_off(item)}{lead}"
        is_long_list = isinstance(value, list) and any(isinstance(v, dict | Noted) for v in value)
        if not _is_off(item) and (is_long_list or (isinstance(value, dict) and not indent)):
            lines += [*_write_note(note, indent), start, *_write_block(value, indent + "  ")]
            continue
        line = f"{start} {_write_inline(drop_notes(value))}"
        if note and len(note) < 60:
            lines.append(f"{line}  # {_make_printable(note)}")
        else:
            lines += [*_write_note(note, indent), line]
    return lines


def _write_note(note: str, indent: str) -> list[str]:
    lines = textwrap.wrap(_make_printable(note), _WIDTH - len(indent) - 2, break_on_hyphens=False)
    return [f"{indent}# {line}" for line in lines]


def _make_printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.Node:
        # Only double quotes keep any text on one line.
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _write_inline(value: Any) -> str:
    text = yaml.dump(
        [value],
        Dumper=_Dumper,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=2**30,
    )
    return text.strip()[1:-1]
