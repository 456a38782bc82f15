"""The stages of a run, shared by Airflow and the command line."""
