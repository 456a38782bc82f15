"""Comuni, provinces and regions through time."""
