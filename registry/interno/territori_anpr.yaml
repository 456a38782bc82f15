kind: foundation
title: ANPR archive of comuni, with dated cadastral codes
frequency: irregular
theme: reference/territories
verified: true
publisher: Ministero dell'Interno
licence: CC-BY-4.0
live: true
files:
  - url: https://www.anagrafenazionale.interno.it/wp-content/uploads/ANPR_archivio_comuni.csv
    mirror: ANPR_archivio_comuni*
    matches: latest
tables:
  cadastral:
    columns:
      code: CODISTAT
      cadastral: CODCATASTALE
      date: DATAISTITUZIONE
      last_date: DATACESSAZIONE
      name: DENOMINAZIONE_IT
      other_name: ALTRADENOMINAZIONE
