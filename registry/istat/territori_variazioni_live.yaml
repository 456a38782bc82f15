kind: foundation
title: Variations of comuni since 1991, from SITUAS
frequency: weekly
theme: reference/territories
extends: _territori_variazioni
live: true
files:
  - url: https://situas-servizi.istat.it/publish/reportspooljson?pfun=129&pdata=01/01/1991
    mirror: situas_report129*.json
    matches: latest
