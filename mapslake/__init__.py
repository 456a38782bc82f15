"""Italian public datasets in one checked, versioned lake, comparable across mergers."""
