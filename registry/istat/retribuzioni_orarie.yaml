extends: _sdmx_province
title: Hourly pay in the private sector
description: Gross pay per paid hour of employee jobs.
theme: labour/pay/hourly
files:
  - sdmx: {flow: "IT1,533_957_DF_DCSC_RACLI_8,1.0", key: A..............}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  media:
    <<: &euros {column: OBS_VALUE, unit: EUR, rule: none}
    where: {DATA_TYPE: HOUWAG_ENTEMP_AV_MI}
    label: Mean
  mediana: {<<: *euros, where: {DATA_TYPE: HOUWAG_ENTEMP_MED_MI}, label: Median}
  primo_decile: {<<: *euros, where: {DATA_TYPE: HOUWAG_ENTEMP_FIRD_MI}, label: First decile}
  nono_decile: {<<: *euros, where: {DATA_TYPE: HOUWAG_ENTEMP_NIND_MI}, label: Ninth decile}
