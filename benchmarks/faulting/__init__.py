"""The parts of the fault run."""
