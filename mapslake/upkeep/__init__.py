"""Keeping a lake for years: retracting, verifying, rebuilding, backing up."""
