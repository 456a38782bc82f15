extends: _sdmx_comuni
title: Road accidents, deaths and injuries
description: Accidents that hurt somebody, by the comune where they happened.
theme: mobility/safety/accidents
files:
  - sdmx: {flow: "IT1,41_983_DF_DCIS_INCIDMORFER_COM_1,1.0", key: "A...{part}"}
    parts: [9, M, F]
variables:
  incidenti:
    column: OBS_VALUE
    where: {DATA_TYPE: ROADACC, RESULT: 9}
    type: integer
    label: Accidents with injury or death
    unit: accidents
    rule: sum
    min: 0
  morti:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {DATA_TYPE: KILLINJ, RESULT: M}
    label: Killed
  feriti: {<<: *persons, where: {DATA_TYPE: KILLINJ, RESULT: F}, label: Injured}
  morti_per_100_incidenti:
    ratio: [morti, incidenti]
    scale: 100
    label: Fatality index
    unit: per 100 accidents
checks: {coverage: 70}
