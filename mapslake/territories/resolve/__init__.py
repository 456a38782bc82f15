"""From the way a file names places to territories."""

from mapslake.territories.resolve.rows import Resolution, resolve_periods, resolve_rows

__all__ = ["Resolution", "resolve_periods", "resolve_rows"]
