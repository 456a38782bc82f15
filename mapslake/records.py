"""Immutable JSON records in bronze storage, of what people and runs decided."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from mapslake.errors import MapslakeError
from mapslake.storage import Storage

MAX_NAME_LENGTH = 200
MAX_REASON_LENGTH = 10_000

Record = TypeVar("Record", bound=BaseModel)


def write_record(storage: Storage, path: str, record: BaseModel) -> None:
    with storage.write(path) as file:
        file.write(record.model_dump_json(indent=2).encode() + b"\n")


def read_record(
    storage: Storage, path: str, kind: type[Record], remedy: str = "Restore it from a backup."
) -> Record:
    try:
        return kind.model_validate_json((storage / path).read_bytes())
    except ValidationError as error:
        faults = {(fault["loc"], fault["type"]) for fault in error.errors()}
        if (("format_version",), "literal_error") in faults:
            problem = "was written by a newer mapslake. Upgrade mapslake."
        else:
            problem = f"is damaged. {remedy}"
        raise MapslakeError(f"{storage / path} {problem}") from None


def require_signature(subject: object, by: str, reason: str | None) -> None:
    """A record is for good, so one that the database would refuse must not be written."""
    reason = reason or ""
    is_sound = all(line.isprintable() for line in [by, *reason.expandtabs().splitlines()])
    if not (is_sound and 0 < len(by) <= MAX_NAME_LENGTH and len(reason) <= MAX_REASON_LENGTH):
        raise MapslakeError(
            f"{subject}: a decision needs a name of 1 to {MAX_NAME_LENGTH} characters and a "
            f"reason of at most {MAX_REASON_LENGTH:,}, without control characters."
        )
