"""Drafts a dataset's spec from one of its files."""
