"""Gets the file to draft from, and writes the entry of `files` that will find it again."""

import glob
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mapslake.bronze.client import Client, Visit
from mapslake.bronze.fetchers import Fetcher, Signals
from mapslake.bronze.incoming import is_page, read_head
from mapslake.bronze.local import Mirror
from mapslake.draft.sdmx import STRUCTURE_HEADERS, Dataflow
from mapslake.draft.text import Content, Noted
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.registry.addresses import redact
from mapslake.registry.fetching import FetchSpec
from mapslake.registry.spec import BaseSpec
from mapslake.settings import find_project


@dataclass
class Sample:
    path: Path
    name: str
    entry: Content

    def write_entry(self, year: str | None) -> Noted:
        """With a year, the pattern lets `run --file` date the files of other years by name."""
        if year is None:
            return Noted(self.entry, "")
        pattern = re.sub(r"[{}]", "?", glob.escape(self.name))
        keys = {"mirror": re.sub(rf"(?<!\d){year}(?!\d)", "{year}", pattern), "years": int(year)}
        return Noted(
            self.entry | keys, "The year is from the file's name: is it that of the figures?"
        )


def is_address(origin: str) -> bool:
    return bool(re.match(r"(?i)https?://", origin))


@contextmanager
def get_sample(lake: Lake, origin: str, target: Path) -> Iterator[Sample]:
    """`target` is where the spec will be."""
    if not is_address(origin):
        path = Path(os.path.abspath(Path(origin).expanduser()))  # noqa: PTH100 - keeps a link's name.
        project = find_project()  # A file inside it moves with it.
        is_inside = project and path.is_relative_to(project) and target.is_relative_to(project)
        written = os.path.relpath(path, target.parent) if is_inside else str(path)
        yield Sample(path, path.name, {"path": written})
        return
    entry = _describe(url=origin, html=True)
    if lake.settings.mirror:
        spec = BaseSpec(title="")
        spec._path = target
        mirror = Mirror(lake.settings.mirror, spec)
        if not (files := mirror.collect([entry], None)):
            raise _refuse_download(f"{mirror.describe_absence([entry], None)} Put it there, or")
        yield Sample(files[0].path, files[0].name, {"url": origin})
        return
    with _open_client(lake, entry) as client:
        file = Fetcher(client, Signals(), None, None).fetch()[0]
        keys = {"html": True} if is_page(read_head(file.path)) else {}
        yield Sample(file.path, file.name, {"url": origin, **keys})


def get_structure(lake: Lake, flow: Dataflow) -> Any:
    if lake.settings.mirror:
        raise _refuse_download("Give `new` a file of the dataflow's data, or")
    with _open_client(lake, _describe(url=flow.service, sdmx={"flow": flow.id})) as client:
        return client.request(flow.structure_url, None, STRUCTURE_HEADERS).read_json()


def _describe(**keys: Any) -> FetchSpec:
    try:
        return FetchSpec(**keys)
    except ValidationError:
        raise MapslakeError(
            f"{redact(keys['url'])} is not the address of one file. Give it whole, with no braces."
        ) from None


def _refuse_download(advice: str) -> MapslakeError:
    return MapslakeError(f"MAPSLAKE_MIRROR is set, so nothing is downloaded. {advice} unset it.")


@contextmanager
def _open_client(lake: Lake, entry: FetchSpec) -> Iterator[Client]:
    work = lake.settings.data / "work"
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as folder:
        visit = Visit(lake, Path(folder))
        with visit.session:
            try:
                yield Client(visit, entry)
            except MapslakeError as error:
                raise type(error)(redact(str(error))) from None
