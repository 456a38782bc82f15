extends: _sdmx_province
title: Fertility and age at childbirth
description: By the mother's citizenship.
theme: society/families/fertility
files:
  - sdmx: {flow: "IT1,25_326,1.0", key: A....TOTAL}
where: {MOTHER_AGE: TOTAL}
dimensions:
  cittadinanza:
    column: CITIZENSHIP
    values: {ITL: italiana, FRG: straniera, TOTAL: totale}
    total: totale
variables:
  fecondita:
    column: OBS_VALUE
    where: {DATA_TYPE: TOTFERR}
    label: Total fertility rate
    unit: as published
    rule: none
  eta_madre:
    column: OBS_VALUE
    where: {DATA_TYPE: MAVACH}
    label: Mean age of mothers at childbirth
    unit: years
    rule: none
