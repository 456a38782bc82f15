extends: _sdmx_province
title: Infant mortality
description: Deaths in the first year of life, by province of residence.
theme: health/mortality/infants
files:
  - sdmx: {flow: "IT1,39_701_DF_DCIS_CMORTEINF2_RES_4,1.0", key: A..........}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  morti:
    column: OBS_VALUE
    where: {DATA_TYPE: DEATH}
    type: integer
    label: Infant deaths
    unit: persons
    rule: sum
    min: 0
  tasso:
    column: OBS_VALUE
    where: {DATA_TYPE: INFMRATE}
    label: Infant mortality rate
    unit: per 1,000 live births
    rule: none
checks: {coverage: 90}
