"""What a researcher asks of the lake: panels, their own files, histories, releases."""
