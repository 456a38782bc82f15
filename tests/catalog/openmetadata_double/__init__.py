"""A stand-in for OpenMetadata that refuses and drops what the real server is known to."""
