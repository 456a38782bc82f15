kind: foundation
title: Boundaries of comuni on 1 January
frequency: annual
theme: reference/territories
verified: true
description: ISTAT's generalised boundaries, simplified to 500 m by gjrichter/geo. Not a source of areas.
files:
  - url: https://raw.githubusercontent.com/gjrichter/geo/2616f391abd8062f45ccc4523f803a84fa93420e/italy/boundaries/2018/italy_istat_municipalities_4326_500m.topojson
    mirror: italy_istat_municipalities_*_{year}.*json
    matches: latest
    years: 2018
  - url: https://raw.githubusercontent.com/gjrichter/geo/2616f391abd8062f45ccc4523f803a84fa93420e/italy/boundaries/2025/italy_istat_municipalities_4326_500m.topojson
    mirror: italy_istat_municipalities_*_{year}.*json
    matches: latest
    years: 2025
  - url: https://raw.githubusercontent.com/gjrichter/geo/2616f391abd8062f45ccc4523f803a84fa93420e/italy/boundaries/italy_istat_municipalities_4326_500m.topojson
    mirror: italy_istat_municipalities_*_{year}.*json
    matches: latest
    years: 2026
  - mirror: italy_istat_municipalities_*_{year}.*json
    years: 2027-
tables:
  comune_boundaries:
    columns: {code: com_istat_code}
