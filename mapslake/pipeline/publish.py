"""The `publish` stage."""

from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request
from mapslake.registry.spec import DatasetSpec


def publish(lake: Lake, spec: DatasetSpec, request: Request) -> Report:
    return Report()
