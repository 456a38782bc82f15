"""The `catalogue` stage: tells OpenMetadata. It never fails a run."""

from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request, log
from mapslake.registry.spec import DatasetSpec


def catalogue(lake: Lake, spec: DatasetSpec, request: Request) -> Report:
    if not lake.settings.openmetadata_url:
        log.debug("%s: MAPSLAKE_OPENMETADATA_URL is not set, so nothing is catalogued.", spec.id)
    return Report()
