publisher: Regione Siciliana
