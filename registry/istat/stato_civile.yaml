extends: _sdmx_comuni
title: Residents by marital status
description: Marriage includes civil unions. From the permanent census.
theme: society/population/marital_status
files:
  - sdmx: {flow: "IT1,DF_DCSS_HCUE_COM_1_COM,1.0", key: A..RESPOP_AV.T......}
where: {GENDER: T, INDICATOR: RESPOP_AV}
variables:
  residenti:
    <<: &rate {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {MARITAL_STATUS: ALL}
    label: Residents
  celibi_nubili: {<<: *rate, where: {MARITAL_STATUS: SIN}, label: Never married}
  coniugati: {<<: *rate, where: {MARITAL_STATUS: MAR_SSCIV}, label: Married}
  divorziati: {<<: *rate, where: {MARITAL_STATUS: DIV2}, label: Divorced}
  vedovi: {<<: *rate, where: {MARITAL_STATUS: WID2}, label: Widowed}
