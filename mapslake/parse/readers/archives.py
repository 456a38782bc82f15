"""Zip and gzip. Members are read in memory and never written, so none can escape a folder."""

import gzip
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile

from mapslake.parse.readers import gtfs, limits
from mapslake.parse.readers.formats import read_source
from mapslake.parse.readers.source import Source, UnknownFormatError
from mapslake.parse.readers.table import Table

_SHAPEFILE_PARTS = ("shp", "shx", "dbf", "prj", "cpg")
_DOCUMENTS = {"doc", "rtf", "pdf", "htm", "html", "qpj", "qmd"}


def read_gzip(source: Source) -> Iterator[Table]:
    with source.open() as packed:
        # The size that gzip declares can be wrong, so it is measured before it is kept.
        with gzip.open(packed) as stream:
            while chunk := stream.read(1 << 22):
                _count_unpacked(source, len(chunk))
        packed.seek(0)
        data = gzip.decompress(packed.read())
    yield from read_source(replace(_go_inside(source), open=partial(io.BytesIO, data)))


def read_zip(source: Source) -> Iterator[Table]:
    # Seeking in a member of another archive would unpack it again each time.
    stream = io.BytesIO(source.read_bytes()) if source.depth else source.open()
    with stream, ZipFile(stream) as archive:
        entries = archive.infolist()
        _count_unpacked(source, sum(entry.file_size for entry in entries), len(entries))
        names = archive.namelist()
        if len(set(names)) < len(names):
            raise source.error("two members of the archive have the same name. Rename one.")
        if any(name.lower().startswith("xl/workbook.") for name in names) or "content.xml" in names:
            from mapslake.parse.readers.workbook import check_sheet_sizes, read_workbook

            check_sheet_sizes(source, archive)
            yield from read_workbook(source, has_merges="content.xml" not in names)
        elif "[Content_Types].xml" in names:
            raise UnknownFormatError(f"{source.name}: it is a document, not a workbook.")
        else:
            yield from _read_members(source, archive)


def _read_members(source: Source, archive: ZipFile) -> Iterator[Table]:
    inside = _go_inside(source)
    members = {
        name: replace(
            inside,
            name=f"{source.name}, member {name!r}",
            open=partial(_open, source, archive, name),
        )
        for name in sorted(archive.namelist())
        if not name.endswith("/") and not PurePosixPath(name).name.startswith(".")
    }
    by_file_name = {PurePosixPath(name).name: member for name, member in members.items()}
    if by_file_name.keys() >= gtfs.REQUIRED and not source.read.member:
        if len(by_file_name) < len(members):
            raise source.error("it holds several GTFS feeds. Give each an archive of its own.")
        yield gtfs.read_gtfs(source, by_file_name)
        return
    for name in _choose_members(source, list(members)):
        with suppress(UnknownFormatError):
            for table in _read_member(name, members):
                # Of nested archives, the innermost member is the one that tells tables apart.
                yield replace(table, location={"member": name} | table.location)


def _choose_members(source: Source, names: list[str]) -> list[str]:
    data = [name for name in names if _extension(name) not in _SHAPEFILE_PARTS[1:]]
    archives = [name for name in data if _extension(name) == "zip"]
    if source.read.member:
        matching = source.match("member", data)
        return matching or archives or ([] if source.depth else source.select("member", data))
    return [name for name in data if _extension(name) not in _DOCUMENTS] or data


def _read_member(name: str, members: dict[str, Source]) -> Iterator[Table]:
    member = members[name]
    if _extension(name) == "shp":
        from mapslake.parse.readers.maps import read_shapefile

        siblings = {n[-3:].lower(): m for n, m in members.items() if n[:-3] == name[:-3]}
        yield read_shapefile(
            member, {e: siblings[e].read_bytes() for e in _SHAPEFILE_PARTS if e in siblings}
        )
    elif member.read.member and member.match("member", [name]):
        yield from read_source(
            replace(member, read=member.read.model_copy(update={"member": None}))
        )
    else:
        yield from read_source(member)


def _open(source: Source, archive: ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except RuntimeError:
        problem = f"member {name!r} has a password or an unusual compression."
        raise source.error(f"{problem} Unpack it and give that file.") from None


def _extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower().lstrip(".")


def _go_inside(source: Source) -> Source:
    if source.depth >= limits.MAX_ARCHIVE_DEPTH:
        limit = f"the limit of {limits.MAX_ARCHIVE_DEPTH} levels"
        raise source.error(f"archives are nested past {limit}. Unpack the outer ones.")
    return replace(source, depth=source.depth + 1)


def _count_unpacked(source: Source, size_bytes: int, members: int = 0) -> None:
    source.unpacked.update(bytes=size_bytes, members=members)
    for what, limit in (("bytes", limits.MAX_UNPACKED_BYTES), ("members", limits.MAX_MEMBERS)):
        if source.unpacked[what] > limit:
            raise source.error(f"it unpacks to over {limit:,} {what}, the limit. Split it.")
