"""Keeps OpenMetadata in step with the lake, through its REST API."""
