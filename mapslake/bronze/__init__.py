"""Gets publishers' files and archives every edition unchanged."""
