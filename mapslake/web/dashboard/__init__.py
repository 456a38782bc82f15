"""The steward's dashboard. Whoever mounts it supplies the logins and starts the runs."""
