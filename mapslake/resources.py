"""The SQL, contracts and registry that ship with the package, read in place."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
BUNDLED = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent


@cache
def read_sql(name: str) -> str:
    """Return the text of `include/sql/<name>.sql`."""
    return (BUNDLED / "include" / "sql" / f"{name}.sql").read_text(encoding="utf-8")
