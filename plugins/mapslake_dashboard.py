"""Mounts the dashboard in Airflow's UI."""

from mapslake.airflow import plugin
from mapslake.web.dashboard.startup import start_with_server


class DashboardPlugin(plugin.DashboardPlugin):
    fastapi_root_middlewares = [  # noqa: RUF012
        {"name": "mapslake", "middleware": start_with_server, "args": [plugin.serve_dashboard]}
    ]
