"""What the lake shows over HTTP: the dashboard and the read API."""
