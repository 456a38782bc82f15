"""Carries figures from the comuni of one date to those of another."""
