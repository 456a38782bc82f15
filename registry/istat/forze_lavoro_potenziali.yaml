extends: _sdmx_forze_lavoro
title: Potential labour force, to 2020
description: Inactive people close to the labour market, under the survey's former definitions.
frequency: never
files:
  - sdmx: {flow: "IT1,172_1197_DF_DCCV_COMPL1_UNT2020_4,1.0", key: A..ADD..Y15-74.......}
where: {AGE: Y15-74, DATA_TYPE: ADD}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  potenziali:
    column: OBS_VALUE
    label: Potential labour force, age 15-74
    unit: thousand persons
    rule: sum
    min: 0
    max: 60000
