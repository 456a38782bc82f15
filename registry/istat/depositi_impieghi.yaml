extends: _sdmx_comuni
title: Bank deposits and loans
description: >-
  Only comuni with a bank appear. The catalogue gives no labels: the measures are named from their
  codes.
theme: economy/finance/credit
files:
  - sdmx: {flow: "IT1,117_1035_DF_DCAT_SERVBANC_COM_1,1.0", key: A..}
variables:
  depositi:
    <<: &as_published {column: OBS_VALUE, unit: as published, rule: sum, min: 0}
    where: {DATA_TYPE: BANK_DEP}
    label: Deposits
  impieghi: {<<: *as_published, where: {DATA_TYPE: BANK_LOANS}, label: Loans}
  sportelli:
    column: OBS_VALUE
    where: {DATA_TYPE: BANK_BRN}
    type: integer
    label: Bank branches
    unit: branches
    rule: sum
    min: 0
checks: {coverage: 50}
