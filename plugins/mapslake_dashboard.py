"""Mounts the dashboard in Airflow's UI."""

from mapslake.airflow.plugin import DashboardPlugin  # noqa: F401
