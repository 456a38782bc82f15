extends: _sdmx_province
title: "Local well-being (BesT): safety"
description: Homicides and predatory crimes.
theme: justice/crime/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_7,1.0", key: A....T.}
where: {SEX: T}
variables:
  omicidi:
    <<: &rate {column: OBS_VALUE, unit: "per 100,000 residents", rule: mean}
    where: {DATA_TYPE: 07SIC001P}
    label: Intentional homicides
  furti_in_abitazione: {<<: *rate, where: {DATA_TYPE: 07SIC004P}, label: Burglaries reported}
  borseggi: {<<: *rate, where: {DATA_TYPE: 07SIC005P}, label: Pickpocketings reported}
  rapine: {<<: *rate, where: {DATA_TYPE: 07SIC006P}, label: Robberies reported}
checks: {coverage: 80}
