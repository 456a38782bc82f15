"""One Airflow DAG for each dataset in the registry."""

from mapslake.airflow.factory import build_dataset_dags

globals().update(build_dataset_dags())
