"""The Airflow DAGs that watch the lake."""

from mapslake.airflow.monitoring import build_alerts_dag, build_integrity_dag

integrity = build_integrity_dag()
alerts = build_alerts_dag()
