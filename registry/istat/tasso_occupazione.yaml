extends: _sdmx_forze_lavoro
title: Employment rate
description: Yearly averages from the labour force survey.
files:
  - sdmx: {flow: "IT1,150_915_DF_DCCV_TAXOCCU1_5,1.0", key: A..EMP_R....}
where: {DATA_TYPE: EMP_R}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  da_15_a_64:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {AGE: Y15-64}
    label: Employment rate, age 15-64
  da_20_a_64: {<<: *percent, where: {AGE: Y20-64}, label: "Employment rate, age 20-64"}
  da_15_a_24: {<<: *percent, where: {AGE: Y15-24}, label: "Employment rate, age 15-24"}
  da_55_a_64: {<<: *percent, where: {AGE: Y55-64}, label: "Employment rate, age 55-64"}
