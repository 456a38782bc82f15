extends: _sdmx_comuni
title: Local units and persons employed, by size class
description: From the register of active enterprises (ASIA), all sectors together.
theme: economy/business/local_units
files:
  - sdmx: {flow: "IT1,183_285_DF_DICA_ASIAULP_7,1.0", key: A...0010.}
where: {ECON_ACTIVITY_NACE_2007: "0010"}
dimensions:
  classe_addetti:
    column: PERS_EMPL_SIZE_CLASS
    label: "Persons employed: W10_49 is 10 to 49"
    total: TOTAL
variables:
  unita_locali:
    column: OBS_VALUE
    where: {DATA_TYPE: LU}
    type: integer
    label: Active local units
    unit: units
    rule: sum
    min: 0
  addetti:
    column: OBS_VALUE
    where: {DATA_TYPE: LUEMPDAA}
    label: Persons employed, annual average
    unit: persons
    rule: sum
    min: 0
  addetti_per_unita:
    ratio: [addetti, unita_locali]
    label: Persons employed per local unit
    unit: persons
