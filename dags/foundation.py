"""The Airflow DAG that builds the territories."""

from mapslake.airflow.factory import build_foundation_dag

dag = build_foundation_dag()
