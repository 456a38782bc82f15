"""The dashboard's place in Airflow. Every process imports this, so the app loads on first use."""

import asyncio
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

from mapslake.web.dashboard.startup import start_with_server

_PREFIX = "/mapslake"
_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='#7d8ba1' "
    "stroke-width='2' stroke-linejoin='round'><path d='M3 6l6-3 6 3 6-3v15l-6 3-6-3-6 3zM9 3v15"
    "M15 6v15'/></svg>"
)


@cache
def _load_app() -> Any:
    from mapslake.airflow.dashboard import create_dashboard

    return create_dashboard()


async def serve_dashboard(scope: Any, receive: Any, send: Any) -> None:
    # In a thread: the same server answers the running tasks, and the imports take a second.
    app = await asyncio.to_thread(_load_app)
    await app(scope, receive, send)


class DashboardPlugin(AirflowPlugin):
    name = "mapslake"
    fastapi_apps = [{"name": "mapslake", "app": serve_dashboard, "url_prefix": _PREFIX}]  # noqa: RUF012
    fastapi_root_middlewares = [  # noqa: RUF012
        {"name": "mapslake", "middleware": start_with_server, "args": [serve_dashboard]}
    ]
    external_views = [  # noqa: RUF012
        {
            "name": "Lake",
            "href": urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/")
            + f"{_PREFIX}/",
            "destination": "nav",
            "url_route": "lake",
            "nav_top_level": True,
            "icon": f"data:image/svg+xml,{quote(_ICON)}",
        }
    ]
