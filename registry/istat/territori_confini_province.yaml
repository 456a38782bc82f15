kind: foundation
title: Generalised boundaries of provinces
frequency: annual
theme: reference/territories
verified: true
live: true
files:
  - url: https://www.istat.it/storage/cartografia/confini_amministrativi/generalizzati/2026/Limiti01012026_g.zip
    mirror: ProvCM0101*_g.zip
    matches: latest
read:
  member: "*ProvCM0101*.shp"
tables:
  provincia_boundaries:
    columns: {province: COD_PROV}
