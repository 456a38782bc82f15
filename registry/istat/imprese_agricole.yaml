extends: _sdmx_province
title: Enterprises in agriculture, forestry and fishing
description: >-
  From the register of active enterprises (ASIA). The catalogue gives no labels: the measures are
  named from their codes.
theme: agriculture/business/enterprises
files:
  - sdmx: {flow: "IT1,83_277_DF_DICA_ASIAAGR_5,1.0", key: A...A...}
where: {ECON_ACTIVITY_NACE_2007: A}
dimensions:
  classe_addetti:
    column: PERS_EMPL_SIZE_CLASS
    label: "Persons employed: W2_9 is 2 to 9"
    total: TOTAL
variables:
  imprese:
    column: OBS_VALUE
    where: {DATA_TYPE: AENTN_AGR}
    type: integer
    label: Active enterprises
    unit: enterprises
    rule: sum
    min: 0
  addetti:
    column: OBS_VALUE
    where: {DATA_TYPE: AENTEMPDAA_AGR}
    label: Persons employed, annual average
    unit: persons
    rule: sum
    min: 0
