"""The Airflow DAG that rebuilds the marts."""

from mapslake.airflow.marts import build_marts_dag

dag = build_marts_dag()
