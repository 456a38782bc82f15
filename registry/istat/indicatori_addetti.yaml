extends: _sdmx_comuni
title: Age, sex, education and origin of persons employed in enterprises
description: Ratios from the business and population registers.
theme: labour/registers/workers
files:
  - sdmx: {flow: "IT1,DF_DIPS_SIR_IND_TERR_DRT_OCC_RBI_MUN_1,1.0", key: "A..{part}.T"}
    parts:
      - AOIN_PEXPOP_POP_SH_PCT
      - AOIN_AGEAVGPE_PE_AVG_YY
      - AOIN_PEFXPE_PE_SH_PCT
      - AOIN_TEDPEXPE_PEA_SH_PCT
      - AOIN_FORPEXPE_POPA_SH_PCT
where: {SEX: T}
variables:
  addetti_per_100_residenti:
    column: OBS_VALUE
    where: {DATA_TYPE: AOIN_PEXPOP_POP_SH_PCT}
    label: Persons employed
    unit: per 100 residents
    rule: mean
  eta_media:
    column: OBS_VALUE
    where: {DATA_TYPE: AOIN_AGEAVGPE_PE_AVG_YY}
    label: Mean age
    unit: years
    rule: none
  donne_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: AOIN_PEFXPE_PE_SH_PCT}
    label: Share of women
  laureati_pct:
    <<: *percent
    where: {DATA_TYPE: AOIN_TEDPEXPE_PEA_SH_PCT}
    label: Share with tertiary education, age 25-64
  stranieri_pct:
    <<: *percent
    where: {DATA_TYPE: AOIN_FORPEXPE_POPA_SH_PCT}
    label: Share of foreign citizens, age 25-64
checks: {coverage: 80}
