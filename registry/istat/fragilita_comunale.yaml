extends: _sdmx_comuni
title: Composite index of municipal fragility
description: >-
  Each comune's decile, and three of the components. The catalogue gives no labels: the measures are
  named from their codes.
theme: territory/classifications/fragility
files:
  - sdmx: {flow: "IT1,DF_COMP_FRA_IND_MUNICIPAL_01,1.0", key: "A..{part}"}
    parts:
      - COMP_FRAG_INDEX_DECILE
      - INDEX_ACCES_ESSENT_SERVICES
      - PROTECTED_NAT_AREAS
      - POP_25_64_UNDER_DIP_LOW_SEC_EDU
variables:
  decile:
    column: OBS_VALUE
    where: {DATA_TYPE: COMP_FRAG_INDEX_DECILE}
    label: Decile of the index
    unit: decile
    rule: none
    min: 1
    max: 10
  accesso_servizi:
    <<: &as_published {column: OBS_VALUE, unit: as published, rule: none}
    where: {DATA_TYPE: INDEX_ACCES_ESSENT_SERVICES}
    label: Index of access to essential services
  aree_protette:
    <<: *as_published
    where: {DATA_TYPE: PROTECTED_NAT_AREAS}
    label: Protected natural areas
  bassa_istruzione:
    <<: *as_published
    where: {DATA_TYPE: POP_25_64_UNDER_DIP_LOW_SEC_EDU}
    label: Residents aged 25-64 with little schooling
