extends: _sdmx_forze_lavoro
title: Inactivity rate
description: People neither in work nor seeking it. Yearly averages from the labour force survey.
files:
  - sdmx: {flow: "IT1,152_913_DF_DCCV_TAXINATT1_5,1.0", key: A..INAC_R....}
where: {DATA_TYPE: INAC_R}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  da_15_a_64:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {AGE: Y15-64}
    label: Inactivity rate, age 15-64
  da_25_a_34: {<<: *percent, where: {AGE: Y25-34}, label: "Inactivity rate, age 25-34"}
