extends: _sdmx_province
title: "Local well-being (BesT): innovation, research and creativity"
description: Patents, cultural jobs, online services and the moves of graduates.
theme: economy/innovation/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_11,1.0", key: A....T.}
where: {SEX: T}
variables:
  brevetti:
    column: OBS_VALUE
    where: {DATA_TYPE: 11RIC002}
    label: Propensity to patent
    unit: per million residents
    rule: mean
  addetti_cultura_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: 11RIC004P}
    label: Employment in cultural enterprises
  comuni_online_pct:
    <<: *percent
    where: {DATA_TYPE: 11RIC022}
    label: Comuni with services for families wholly online
  mobilita_laureati:
    column: OBS_VALUE
    where: {DATA_TYPE: 11RIC025}
    label: Mobility of Italian graduates, age 25-39
    unit: per 1,000 graduates
    rule: none
checks: {coverage: 80}
