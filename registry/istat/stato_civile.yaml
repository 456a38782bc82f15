extends: _sdmx_comuni
title: Residents by marital status
description: Marriage includes civil unions. From the permanent census.
theme: society/population/marital_status
files:
  - sdmx: {flow: "IT1,DF_DCSS_HCUE_COM_1_COM,1.0", key: A..RESPOP_AV.T......}
where: {GENDER: T, INDICATOR: RESPOP_AV}
variables:
  residenti:
    <<: &persons {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {MARITAL_STATUS: ALL}
    label: Residents
  celibi_nubili: {<<: *persons, where: {MARITAL_STATUS: SIN}, label: Never married}
  coniugati: {<<: *persons, where: {MARITAL_STATUS: MAR_SSCIV}, label: Married}
  divorziati: {<<: *persons, where: {MARITAL_STATUS: DIV2}, label: Divorced}
  vedovi: {<<: *persons, where: {MARITAL_STATUS: WID2}, label: Widowed}
