extends: _sdmx_province
title: "Local well-being (BesT): work"
description: Exclusion from work, its continuity and its safety.
theme: labour/quality/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_3,1.0", key: A....T.}
where: {SEX: T}
variables:
  mancata_partecipazione_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: 03LAV002-N22}
    label: Non-participation rate
  mancata_partecipazione_giovani_pct:
    <<: *percent
    where: {DATA_TYPE: 03LAV006P-N22}
    label: Non-participation rate, age 15-29
  giornate_retribuite_pct:
    <<: *percent
    where: {DATA_TYPE: 03LAV004P}
    label: Paid days in the year, of employees
  infortuni:
    column: OBS_VALUE
    where: {DATA_TYPE: 03LAV007}
    label: Fatal and permanently disabling accidents
    unit: per 10,000 in work
    rule: none
checks: {coverage: 80}
