"""Prints the seconds that a DAG file takes where Airflow is loaded already, as in a task."""

import runpy
import sys
import time

import airflow.sdk.execution_time.task_runner  # noqa: F401
from airflow.sdk import DAG

began = time.perf_counter()
names = runpy.run_path(sys.argv[1])
print(time.perf_counter() - began, sum(isinstance(value, DAG) for value in names.values()))
