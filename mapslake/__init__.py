"""Italian public datasets in one checked, versioned lake, comparable across mergers of comuni."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mapslake.notebook import extract, harmonize

__all__ = ["extract", "harmonize"]


def __getattr__(name: str) -> Any:
    """Import pandas only for those who use it: Airflow and `--help` import this package too."""
    if name not in __all__:
        raise AttributeError(f"module 'mapslake' has no attribute {name!r}")
    from mapslake import notebook

    return getattr(notebook, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
