extends: _sdmx_forze_lavoro
title: Unemployment rate
description: Yearly averages from the labour force survey.
files:
  - sdmx: {flow: "IT1,151_914_DF_DCCV_TAXDISOCCU1_8,1.0", key: A..UNEM_R.....}
where: {DATA_TYPE: UNEM_R}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  da_15_a_74:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {AGE: Y15-74}
    label: Unemployment rate, age 15-74
  da_15_a_24: {<<: *percent, where: {AGE: Y15-24}, label: "Unemployment rate, age 15-24"}
  da_25_a_34: {<<: *percent, where: {AGE: Y25-34}, label: "Unemployment rate, age 25-34"}
