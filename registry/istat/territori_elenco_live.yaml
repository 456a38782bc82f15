kind: foundation
title: Codes and names of comuni, from ISTAT's site
frequency: irregular
theme: reference/territories
verified: true
extends: _territori_elenco
live: true
files:
  - url: https://www.istat.it/storage/codici-unita-amministrative/Elenco-comuni-italiani.xlsx
    mirror: Elenco-comuni-italiani*.xlsx
    matches: latest
