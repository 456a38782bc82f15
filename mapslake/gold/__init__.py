"""Tables for readers, on today's comuni."""
