kind: foundation
title: Electoral codes of comuni
frequency: irregular
theme: reference/territories
verified: true
publisher: Ministero dell'Interno
live: true
files:
  - url: https://dait.interno.gov.it/territorio-e-autonomie-locali/sut/open-data/elenco-codici-comuni-csv.php
    mirror: elenco-codici-comuni*
    matches: latest
tables:
  electoral:
    columns: {code: CODICE ISTAT, electoral: CODICE ELETTORALE, name: DESCRIZIONE COMUNE}
