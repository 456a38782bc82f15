"""Checks a parsed batch before it may enter silver."""
