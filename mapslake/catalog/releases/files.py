"""A release's files: drafts while it is reviewed, and part of bronze once it is approved."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from mapslake.catalog.releases.model import APPROVED_FOLDER, DRAFT_FOLDER, Release
from mapslake.errors import MapslakeError
from mapslake.storage import Storage

DRAFTS_KEPT = 3


def find_file(storage: Storage, release: Release, extension: str) -> str:
    """Return the path in storage of the release's `csv` or `parquet` file."""
    approved = _name_file(APPROVED_FOLDER, release, extension)
    is_draft = not (storage / approved).exists()
    draft = _name_file(DRAFT_FOLDER, release, extension)
    return draft if is_draft and (storage / draft).exists() else approved


def read_file(storage: Storage, release: Release, extension: str) -> bytes:
    """Return a file's bytes, if they are still those that were frozen."""
    path = find_file(storage, release, extension)
    content = (storage / path).read_bytes() if (storage / path).exists() else b""
    if hashlib.sha256(content).hexdigest() != release.checksums[extension]:
        raise MapslakeError(
            f"{release.table}: the file {path} is missing or damaged. If the release was approved, "
            "restore the file from a backup; if not, review it again."
        )
    return content


def save_draft(storage: Storage, release: Release, files: dict[str, Path]) -> None:
    for extension, path in files.items():
        name = _name_file(DRAFT_FOLDER, release, extension)
        with path.open("rb") as source, storage.write(name) as target:
            shutil.copyfileobj(source, target)
    with storage.write(_name_file(DRAFT_FOLDER, release, "json")) as target:
        target.write(release.model_dump_json(indent=2).encode())
    for old in list_drafts(storage, release.table)[DRAFTS_KEPT:]:
        for extension in ("json", *old.checksums):
            (storage / _name_file(DRAFT_FOLDER, old, extension)).unlink(missing_ok=True)


def list_drafts(storage: Storage, table: str) -> list[Release]:
    """The newest first."""
    drafts = []
    for path in (storage / DRAFT_FOLDER / table).glob("*.json"):
        with suppress(ValueError, FileNotFoundError):  # A draft can always be frozen again.
            drafts.append(Release.model_validate_json(path.read_bytes()))
    return sorted(drafts, key=lambda draft: draft.frozen_at, reverse=True)


def archive_files(storage: Storage, release: Release) -> None:
    for extension in release.checksums:
        content = read_file(storage, release, extension)
        target = _name_file(APPROVED_FOLDER, release, extension)
        if not (storage / target).exists():
            with storage.write(target) as file:
                file.write(content)
        (storage / _name_file(DRAFT_FOLDER, release, extension)).unlink(missing_ok=True)


def _name_file(folder: str, release: Release, extension: str) -> str:
    return f"{folder}/{release.table}/{release.hash}.{extension}"
