"""The history of every figure."""
