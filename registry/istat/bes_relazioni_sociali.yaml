extends: _sdmx_province
title: "Local well-being (BesT): social relations"
description: Non-profit organisations and accessible schools.
theme: society/wellbeing/relations
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_5,1.0", key: A....T.}
where: {SEX: T}
variables:
  non_profit:
    column: OBS_VALUE
    where: {DATA_TYPE: 05REL008}
    label: Non-profit organisations
    unit: per 10,000 residents
    rule: mean
  scuole_accessibili_pct:
    column: OBS_VALUE
    where: {DATA_TYPE: 05REL007P}
    label: Accessible schools
    unit: "%"
    rule: none
    min: 0
    max: 100
checks: {coverage: 80}
