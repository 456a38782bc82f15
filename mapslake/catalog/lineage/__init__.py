"""Where each table and column comes from: as a graph, and as OpenLineage events."""
