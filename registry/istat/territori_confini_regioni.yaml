kind: foundation
title: Generalised boundaries of regions
frequency: annual
theme: reference/territories
verified: true
live: true
files:
  - url: https://www.istat.it/storage/cartografia/confini_amministrativi/generalizzati/2026/Limiti01012026_g.zip
    mirror: Reg0101*_g.zip
    matches: latest
read:
  member: "*Reg0101*.shp"
tables:
  regione_boundaries:
    columns: {region: COD_REG}
