publisher: ISTAT
licence: CC-BY-4.0
