extends: _sdmx_province
title: Active enterprises and persons employed, by sector
description: >-
  From the register of active enterprises (ASIA). The catalogue gives no labels: the measures are
  named from their codes.
theme: economy/business/enterprises
files:
  - sdmx: {flow: "IT1,183_277_DF_DICA_ASIAUE1P_1,1.0", key: A....TOTAL.TOT.9.}
where: {PERS_EMPL_SIZE_CLASS: TOTAL, LEGAL_FORM: TOT, Y_ENTER_WITH_EMPLOYEES: 9}
dimensions:
  settore: {column: ECON_ACTIVITY_NACE_2007, label: Section of Ateco 2007, total: "0010"}
variables:
  imprese:
    column: OBS_VALUE
    where: {DATA_TYPE: AENTN}
    type: integer
    label: Active enterprises
    unit: enterprises
    rule: sum
    min: 0
  addetti:
    column: OBS_VALUE
    where: {DATA_TYPE: AENTEMPDAA}
    label: Persons employed, annual average
    unit: persons
    rule: sum
    min: 0
