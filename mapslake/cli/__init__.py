"""The mapslake command."""
