"""The Airflow DAG that backs the lake up and clears old files."""

from mapslake.airflow.upkeep import build_upkeep_dag

dag = build_upkeep_dag()
