"""Dataset specs: their typed model, and the YAML files that they come from."""
