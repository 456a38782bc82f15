kind: foundation
title: Codes and names of comuni (SITUAS report 61)
frequency: irregular
theme: reference/territories
verified: true
extends: _territori_elenco
files:
  - url: https://raw.githubusercontent.com/ondata/liberiamoli-tutti/04e6d28195bba97d728f11a056dcf9bac1a531f5/dati_ricostruzione/risorse/2026-08-14_situas_comuni.csv
    mirror: situas_report61_comuni*.csv
    matches: latest
