"""What the lake tells others: lineage, OpenMetadata, and approved releases in CKAN."""
