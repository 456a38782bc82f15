"""From the way a file names places to territories."""

from mapslake.territories.resolve.lookup import find_territories
from mapslake.territories.resolve.rows import Resolution, resolve_periods, resolve_rows

__all__ = ["Resolution", "find_territories", "resolve_periods", "resolve_rows"]
