"""The Airflow DAG that keeps CKAN in step with the approvals."""

from mapslake.airflow.publication import build_publication_dag

dag = build_publication_dag()
