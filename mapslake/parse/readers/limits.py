"""How much a file may hold. Past a limit it is refused before the work is done."""

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_MEMBERS = 5_000
MAX_ARCHIVE_DEPTH = 3
MAX_CELLS = 100_000_000
MAX_COLUMNS = 16_384
MAX_JSON_DEPTH = 32
MAX_PAGES = 2_000
