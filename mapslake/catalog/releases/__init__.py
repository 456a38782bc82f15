"""Releases: frozen exports of gold tables, and what stewards decide about them."""
