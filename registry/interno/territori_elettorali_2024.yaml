kind: foundation
title: Electoral codes of comuni in 2024
frequency: never
theme: reference/territories
verified: true
publisher: Ministero dell'Interno
date: 2024-09-16
files:
  - url: https://raw.githubusercontent.com/coldtimeline/it_fiscal_number_generator/073f285f9a29958da6e33f0e1bc9770deb85f97c/codici_comuni.htm
    mirror: elenco_codici_comuni_2024*
    matches: latest
tables:
  electoral:
    columns: {code: CODICE ISTAT, electoral: CODICE ELETTORALE, name: DESCRIZIONE COMUNE}
