"""Works out what all pages share before anybody asks, so that no visitor waits for it."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psycopg
from fastapi import FastAPI

from mapslake.errors import MapslakeError
from mapslake.registry.spec import DatasetSpec
from mapslake.territories.history import load_history
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.names import load_names
from mapslake.web.dashboard.maps import find_outlines
from mapslake.web.dashboard.pages import compile_templates
from mapslake.web.dashboard.site import Site

log = logging.getLogger("mapslake")

PAUSE_S = 60
_LATEST_YEARS = "SELECT dataset, max(year) FROM silver.gold_builds GROUP BY dataset"


def warm_up(site: Site) -> None:
    """It costs little unless the specs or the territories have changed."""
    try:
        compile_templates()
        site.load_graph()
        specs, _ = site.load_registry().load_all()
        db = site.open().db
        history = load_history(db)
        load_codes(history)
        load_names(history, "comune")
        years: dict[str, int] = dict(db.execute(_LATEST_YEARS).fetchall())
        loaded = [spec for spec in specs if spec.id in years and isinstance(spec, DatasetSpec)]
        on_comuni = [spec for spec in loaded if spec.territory.level == "comune"]
        # Those all have today's comuni, and each of the others the areas of its own date.
        for spec in (*on_comuni[:1], *(s for s in loaded if s.territory.level != "comune")):
            find_outlines(site, spec, years[spec.id])
    except (MapslakeError, psycopg.Error, OSError) as error:
        log.debug("The dashboard's pages will say what is wrong", exc_info=error)


@asynccontextmanager
async def keep_warm(app: FastAPI) -> AsyncIterator[None]:
    async def repeat() -> None:
        await asyncio.to_thread(warm_up, app.state.site)
        gc.freeze()  # Searching all that is now in memory for cycles would stall a page for 0.1 s.
        while True:
            await asyncio.sleep(PAUSE_S)
            await asyncio.to_thread(warm_up, app.state.site)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()
