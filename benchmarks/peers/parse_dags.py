"""Prints the seconds that one DAG file takes in a process that has Airflow loaded, as a task has."""

import runpy
import sys
import time

import airflow.sdk.execution_time.task_runner  # noqa: F401
from airflow.sdk import DAG

began = time.perf_counter()
names = runpy.run_path(sys.argv[1])
print(time.perf_counter() - began, sum(isinstance(value, DAG) for value in names.values()))
