publisher: Eurostat
