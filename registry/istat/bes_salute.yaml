extends: _sdmx_province
title: "Local well-being (BesT): health"
description: Avoidable deaths, and deaths from three causes.
theme: health/mortality/causes
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_1,1.0", key: A....T.}
where: {SEX: T}
variables:
  evitabile:
    <<: &rate {column: OBS_VALUE, unit: "per 10,000, standardised", rule: none}
    where: {DATA_TYPE: 01SAL020}
    label: Avoidable mortality, age 0-74
  tumori: {<<: *rate, where: {DATA_TYPE: 01SAL006}, label: "Cancer mortality, age 20-64"}
  demenze:
    <<: *rate
    where: {DATA_TYPE: 01SAL007}
    label: Mortality from dementia and nervous diseases, age 65 and over
  incidenti_stradali: {<<: *rate, where: {DATA_TYPE: 01SAL005}, label: "Road mortality, age 15-34"}
checks: {coverage: 80}
