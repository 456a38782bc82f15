extends: _sdmx_province
title: Deaths and standardised death rates
description: All causes, by province of residence.
theme: health/mortality/rates
files:
  - sdmx: {flow: "IT1,39_494_DF_DCIS_CMORTE1_RES_8,1.0", key: A...TOTAL.........}
where: {AGE: TOTAL}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  morti:
    column: OBS_VALUE
    where: {DATA_TYPE: DEATH}
    type: integer
    label: Deaths
    unit: persons
    rule: sum
    min: 0
  quoziente:
    column: OBS_VALUE
    where: {DATA_TYPE: MRATE}
    label: Crude death rate
    unit: per 10,000 residents
    rule: mean
  tasso_standardizzato:
    column: OBS_VALUE
    where: {DATA_TYPE: STMRATE}
    label: Age-standardised death rate
    unit: per 10,000 residents
    rule: none
