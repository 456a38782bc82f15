extends: _sdmx_comuni
title: Residents in households and in institutions
description: >-
  Who lives in a private household and who in a care home, barracks or the like. From the permanent
  census.
theme: society/households/residents
files:
  - sdmx: {flow: "IT1,DF_DCSS_FAM_POP_TV_1,1.0", key: A..}
variables:
  in_famiglia:
    <<: &persons {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {INDICATOR: POPHH_AV}
    label: Residents in private households
  in_convivenza:
    <<: *persons
    where: {INDICATOR: INST_RESPOP_AV}
    label: Residents in institutions
  famiglie:
    column: OBS_VALUE
    where: {INDICATOR: NPHH_AV}
    label: Households
    unit: households
    rule: sum
    min: 0
  componenti_medi: {ratio: [in_famiglia, famiglie], label: Mean size of a household, unit: persons}
