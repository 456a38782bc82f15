"""Timings, as whole processes unless a row says otherwise. `make bench` runs them."""
