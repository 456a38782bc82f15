"""Works out what all pages share before anybody asks, so that no visitor waits for it."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

import psycopg
from fastapi import FastAPI

from mapslake.errors import MapslakeError
from mapslake.territories.history import load_history
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.names import load_names
from mapslake.web.dashboard.maps import find_outlines
from mapslake.web.dashboard.pages import compile_templates
from mapslake.web.dashboard.site import Site

log = logging.getLogger("mapslake")

PAUSE_S = 60


def warm_up(site: Site) -> None:
    """It costs little unless the specs or the territories have changed."""
    try:
        compile_templates()
        site.load_registry().load_all()
        site.load_graph()
        history = load_history(site.open().db)
        load_codes(history)
        load_names(history, "comune")
        find_outlines(site, "comune", date.today())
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
