"""The Airflow DAGs that belong to no dataset: the foundation, the marts, and the lake's chores."""

from mapslake.airflow.fixed import build_fixed_dags

globals().update(build_fixed_dags())
