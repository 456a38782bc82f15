"""Files that are already on this machine: in the mirror, or delivered by hand."""

import fnmatch
import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mapslake.bronze.choosing import choose
from mapslake.bronze.incoming import Incoming
from mapslake.bronze.screening import refuse_error
from mapslake.errors import MapslakeError
from mapslake.registry.addresses import YEAR, fill
from mapslake.registry.fetching import FetchSpec
from mapslake.registry.spec import BaseSpec

# What editors, browsers and checksum tools leave beside a file.
LITTER = re.compile(r"^[.~]|~$|\.(part|crdownload|tmp|bak|sha256|md5)$|:Zone\.Identifier$")


def list_patterns(spec: BaseSpec, entry: FetchSpec) -> list[str]:
    """Return the names that an entry's files may have in a mirror."""
    if entry.mirror:
        return [entry.mirror]
    years = set(entry.list_years())
    beside: list[FetchSpec] = [
        e for e in spec.files if years & set(e.list_years()) or not (years or e.years)
    ]
    own = [spec.path.stem]
    own += [entry.id or str(beside.index(entry) + 1)] if len(beside) > 1 else []
    own += ["{year}"] * bool(years) + ["{part}"] * bool(entry.parts)
    patterns = ["_".join(own) + ".*"]
    name = _name_in_address(entry)
    is_shared = any(e.url != entry.url and _name_in_address(e) == name for e in spec.files)
    has_year = len(years) < 2 or YEAR.search(name)
    if name and has_year and not is_shared and ("{part}" in name or not entry.parts):
        patterns.insert(0, name)
    return patterns


def _name_in_address(entry: FetchSpec) -> str:
    address = urlsplit(entry.url or "")
    name = unquote(address.path.rsplit("/", 1)[-1])
    is_direct = not (entry.link or entry.pages or entry.sdmx or entry.ckan or entry.form)
    return name if is_direct and not address.query and not entry.body and "." in name else ""


class Mirror:
    """The folder of one dataset's source."""

    def __init__(self, root: Path | None, spec: BaseSpec) -> None:
        """Without a root it has only the files that entries name by their `path`."""
        self.folder, self.spec = root / spec.source if root else spec.path.parent, spec
        paths = (p for p in (self.folder.rglob("*") if root else ()) if not LITTER.search(p.name))
        self.names = [p.relative_to(self.folder).as_posix() for p in paths if p.is_file()]

    def collect(self, entries: Sequence[FetchSpec], year: int | None) -> list[Incoming]:
        """Return all the files of a batch, or none."""
        files, missing = [], []
        taken: Counter[str] = Counter()
        for entry in entries:
            if entry.path:
                path = self.spec.path.parent / Path(entry.path).expanduser()
                if path.exists() or not entry.optional:
                    files.append(_take(path, entry, entry.key))
                continue
            for patterns in self._fill_patterns(entry, year):
                matched = [name for name in self.names if any(fits(name, p) for p in patterns)]
                names = choose(matched, entry, " or ".join(patterns))
                files += [_take(self.folder / name, entry, entry.key) for name in names]
                taken.update([] if entry.id else names)
                is_every_part = entry.matches == "all" and "{part}" not in (
                    entry.mirror or "{part}"
                )
                needed = len(entry.parts) if is_every_part and entry.parts else 1
                if len(names) < needed and not entry.optional:
                    missing.append(" or ".join(patterns) + f" ({needed} parts)" * (needed > 1))
        if twice := [name for name, count in taken.items() if count > 1]:
            raise MapslakeError(
                f"{self.folder / twice[0]} fits two patterns and would be counted twice. "
                "Narrow one or, if both are meant, give each entry its own `id`."
            )
        if files and missing:
            raise MapslakeError(
                f"{self.folder} has {files[0].name} but not {', '.join(missing)}. "
                "Add what is missing, or mark its entry `optional: true`."
            )
        for file in files:
            refuse_error(file.path, str(file.path))
        return files

    def describe_absence(self, entries: Sequence[FetchSpec], year: int | None) -> str:
        return f"{self.folder} has no {' or '.join(self._fill_patterns(entries[0], year)[0])}."

    def _fill_patterns(self, entry: FetchSpec, year: int | None) -> list[list[str]]:
        patterns = list_patterns(self.spec, entry)
        parts = entry.parts if "{part}" in patterns[0] else ("",)
        undated = [re.sub(r"\{today[^}]*\}", "*", pattern) for pattern in patterns]
        return [[fill(pattern, year, part) for pattern in undated] for part in parts]


def fits(name: str, pattern: str) -> bool:
    """Match without regard to case; `*` does not reach into a subfolder."""
    is_level = name.count("/") == pattern.count("/")
    return is_level and fnmatch.fnmatchcase(name.lower(), pattern.lower())


def group_uploads(
    spec: BaseSpec, paths: Sequence[Path], year: int | None
) -> dict[int | None, list[Path]]:
    """Sort files delivered by hand into batches."""
    groups = defaultdict(list)
    for path in {path.resolve(): path for path in paths}.values():
        groups[year or _read_year(spec, path.name)].append(path)
    return groups


def take_uploads(spec: BaseSpec, paths: Sequence[Path], year: int | None) -> list[Incoming]:
    files = []
    for path in paths:
        entry = spec.find_entry(None, path.name, year)
        # Entries that read different tables of one file each need it.
        place = (entry.url, entry.mirror, entry.years, entry.body)
        keys = [e.key for e in spec.files if (e.url, e.mirror, e.years, e.body) == place]
        is_shared = len(keys) > 1 and entry.id and not (entry.link or entry.sdmx or entry.ckan)
        files += (
            [_take(path, entry, key) for key in keys] if is_shared else [_take(path, entry, None)]
        )
    return files


def _read_year(spec: BaseSpec, name: str) -> int | None:
    years = set()
    for entry in (entry for entry in spec.files if entry.years):
        for pattern in list_patterns(spec, entry):
            # A file may be delivered for a year that the publisher's address does not cover.
            possible = range(1950, date.today().year + 2) if YEAR.search(pattern) else ()
            for year in {*possible, *entry.list_years()}:
                if fits(name, fill(pattern.rsplit("/", 1)[-1], year, "*")):
                    years.add(year)
    if len(years) > 1:
        choices = " or ".join(map(str, sorted(years)[:4]))
        raise MapslakeError(f"{name} could be the file of {choices}. Say which with --year.")
    return next(iter(years), None)


def _take(path: Path, entry: FetchSpec, key: str | None) -> Incoming:
    if not path.is_file():
        raise MapslakeError(f"{path} is not a file. Check its name.")
    if not path.stat().st_size:
        raise MapslakeError(f"{path} is empty. Get it again.")
    if path.stat().st_size > entry.max_size_mb * 1e6:
        raise MapslakeError(
            f"{path} is over the limit of {entry.max_size_mb:g} MB. "
            "Raise `max_size_mb` in its entry."
        )
    return Incoming(os.fsencode(path.name).decode(errors="replace"), path, entry=key)
