"""Shows the registry's broken specs among Airflow's DAG import errors.

An import error disables every DAG of its file, so this file has none.
"""

from mapslake.airflow.factory import raise_broken_specs

raise_broken_specs()
