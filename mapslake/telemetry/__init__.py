"""Meter and sensor deliveries: from archived files to flagged series in gold."""
