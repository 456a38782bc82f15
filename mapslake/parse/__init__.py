"""Turns archived files into typed figures on known territories."""
