extends: _sdmx_province
title: Employees, self-employed and agency workers of enterprises
description: >-
  Annual averages, by the province of the enterprise. The catalogue gives no labels: the measures
  are named from their codes.
theme: labour/registers/contracts
files:
  - sdmx: {flow: "IT1,183_203_DF_DICA_ACDP_18,1.0", key: A....TOTAL.....WORLD}
where: {PERS_EMPL_SIZE_CLASS: TOTAL, COUNTRY_BIRTH: WORLD}
variables:
  dipendenti:
    <<: &persons {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {DATA_TYPE: AENTEMPYAA}
    label: Employees
  indipendenti: {<<: *persons, where: {DATA_TYPE: AENTSEAA}, label: Self-employed}
  esterni: {<<: *persons, where: {DATA_TYPE: AENTOUTWAA}, label: Outworkers}
  temporanei: {<<: *persons, where: {DATA_TYPE: AENTTEMPAA}, label: Temporary agency workers}
