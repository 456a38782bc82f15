"""Publishes approved releases in CKAN."""
