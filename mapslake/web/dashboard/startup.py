"""Starts the dashboard with the server that it is mounted in. Light to import."""

import asyncio
from typing import Any


def start_with_server(app: Any, dashboard: Any) -> Any:
    """A middleware. A server tells only its root app of its start, so this passes the news on."""

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "lifespan":
            await app(scope, receive, send)
            return
        tasks = []

        async def watch(message: dict[str, str]) -> None:
            await send(message)
            # Not sooner: the server must neither wait for the dashboard nor fail with it.
            if message["type"] == "lifespan.startup.complete":
                tasks.append(asyncio.create_task(_run(dashboard)))

        try:
            await app(scope, receive, watch)
        finally:
            for task in tasks:
                task.cancel()

    return serve


async def _run(dashboard: Any) -> None:
    events: asyncio.Queue[dict[str, str]] = asyncio.Queue()
    events.put_nowait({"type": "lifespan.startup"})
    await dashboard({"type": "lifespan"}, events.get, asyncio.Queue().put)
