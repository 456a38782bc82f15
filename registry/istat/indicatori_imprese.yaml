extends: _sdmx_comuni
title: Productivity and structure of local units
description: >-
  Ratios from the business registers. Their terms are not published, so a merged comune has none.
theme: economy/business/performance
files:
  - sdmx: {flow: "IT1,DF_DIPS_SIR_IND_TERR_DRT_MUN_1,1.0", key: "A..{part}"}
    parts:
      - ATFT_VAXPE_LU_RT_EURTH
      - ATFT_LCXDE_LUDE_RT_EURTH
      - ATFT_GOSXTURN_LU_RT_PCT
      - AIAT_MICPEXPE_LU_SH_PCT
      - ATFT_PEHTXPE_LU_SH_PCT
variables:
  produttivita:
    <<: &thousand_EUR {column: OBS_VALUE, unit: thousand EUR, rule: none, max: 10000}
    where: {DATA_TYPE: ATFT_VAXPE_LU_RT_EURTH}
    label: Value added per person employed
  costo_lavoro:
    <<: *thousand_EUR
    where: {DATA_TYPE: ATFT_LCXDE_LUDE_RT_EURTH}
    label: Labour cost per employee
  margine_pct:
    column: OBS_VALUE
    where: {DATA_TYPE: ATFT_GOSXTURN_LU_RT_PCT}
    label: Gross operating surplus over turnover
    unit: "%"
    rule: none
  microimprese_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: AIAT_MICPEXPE_LU_SH_PCT}
    label: Share of employment in micro-enterprises
  alta_tecnologia_pct:
    <<: *percent
    where: {DATA_TYPE: ATFT_PEHTXPE_LU_SH_PCT}
    label: Share of employment in knowledge-intensive activities
checks: {coverage: 80}
