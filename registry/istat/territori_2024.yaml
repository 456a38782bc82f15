kind: foundation
title: The provinces of 2024, with NUTS 2021 and 2024
frequency: never
theme: reference/territories
verified: true
date: 2024-01-22
files:
  - url: https://raw.githubusercontent.com/MocioF/campi-moduli-italiani/9983f205d5fe4026ae8dfc32cdb233cb03d8be51/assets/data/Elenco-comuni-italiani.csv
    mirror: Elenco-comuni-italiani_2024*.csv
    matches: latest
tables:
  # Not used as a list of comuni: its encoding loses letters of Slovene names.
  provinces:
    columns:
      province: Codice Provincia (Storico)(1)
      region: Codice Regione
    nuts:
      2021: Codice NUTS3 2021
      2024: Codice NUTS3 2024
