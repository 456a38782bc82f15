extends: _sdmx_province
title: "Local well-being (BesT): economic well-being"
description: Income, pay, pensions and bad loans.
theme: economy/income/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_4,1.0", key: A....T.}
where: {SEX: T}
variables:
  reddito_disponibile:
    column: OBS_VALUE
    where: {DATA_TYPE: 04BEC001P}
    label: Disposable income per resident
    unit: EUR
    rule: mean
  retribuzione:
    <<: &euros {column: OBS_VALUE, unit: EUR, rule: none}
    where: {DATA_TYPE: 04BEC002P}
    label: Mean yearly pay of employees
  pensione: {<<: *euros, where: {DATA_TYPE: 04BEC005P}, label: Mean yearly income from pensions}
  pensioni_basse_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: 04BEC006P}
    label: Pensioners on a low pension
  sofferenze_pct:
    <<: *percent
    where: {DATA_TYPE: 04BEC009P}
    label: Bank loans to households that turn bad
checks: {coverage: 80}
