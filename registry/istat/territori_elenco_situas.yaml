kind: foundation
title: Codes and names of today's comuni, from SITUAS
frequency: weekly
theme: reference/territories
extends: _territori_elenco
live: true
files:
  - url: https://situas-servizi.istat.it/publish/reportspooljson?pfun=61&pdata={today}
    mirror: situas_report61*.json
    matches: latest
