"""How the lake is doing: metrics for Prometheus, and alerts for people."""
