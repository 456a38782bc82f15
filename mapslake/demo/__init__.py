"""The demo: a fictional sample, run through the real DAGs in a lake of its own."""
