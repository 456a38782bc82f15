"""Tells a fault of the disk, the object store or the database from a fault of the data."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from mapslake.errors import TransientError

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.ESTALE)
# A lost connection, too few resources, a shutdown, and the server's own disk.
_DATABASE_FAULTS = ("08", "53", "57P", "58")
_STORE_LIBRARIES = ("botocore", "aiobotocore", "aiohttp", "azure", "gcsfs")


def find_outage(error: BaseException | None) -> TransientError | None:
    """Return the outage behind an error, even one that a reader has taken for a bad file."""
    if isinstance(error, TransientError):
        return error
    while error and not isinstance(error, FileNotFoundError):
        cause = str(error).partition("\n")[0].rstrip(".")
        if isinstance(error, psycopg.Error) and _is_servers_fault(error):
            return TransientError(f"The database failed: {cause}. Run it again.")
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            place = error.filename or "The lake's storage"
            return TransientError(f"{place}: {error.strerror}. Correct that and run it again.")
        if type(error).__module__.partition(".")[0] in _STORE_LIBRARIES:
            return TransientError(
                f"The object store failed: {cause}. Check MAPSLAKE_STORAGE and the store's "
                "address and keys, and run it again."
            )
        error = error.__cause__ or error.__context__
    return None


def _is_servers_fault(error: psycopg.Error) -> bool:
    if isinstance(error, psycopg.OperationalError):
        return error.sqlstate is None or error.sqlstate.startswith(_DATABASE_FAULTS)
    # A quota has no code of its own. It is a crash, or an error from the server's file layer.
    is_from_files = error.diag.source_file in ("md.c", "fd.c", "buffile.c")
    return is_from_files or error.diag.severity_nonlocalized == "PANIC"


@contextmanager
def explain_outages() -> Iterator[None]:
    """Raise an outage as an error that has no traceback, and that Airflow retries."""
    try:
        yield
    except Exception as error:
        outage = find_outage(error)
        if outage is None or outage is error:
            raise
        raise outage from None
