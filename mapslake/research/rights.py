"""Which datasets may be passed on, in a release or in an export."""

from mapslake.registry.licences import find_licence
from mapslake.registry.spec import DatasetSpec


def find_restriction(spec: DatasetSpec) -> str | None:
    """Return what keeps the dataset in the lake, as words that follow "its" or "whose"."""
    if spec.privacy == "personal":
        return "data is personal"
    if spec.publish == "never":
        return "spec has `publish: never`"
    if spec.licence != "unknown" and not find_licence(spec.licence):
        return f"licence is {spec.licence!r}, which is not a known open one"
    return None
