extends: _sdmx_comuni
title: Spending of comuni on social services, by group of users
description: >-
  The groups keep ISTAT's codes, such as ELD for the elderly and DIS for people with a disability.
  The catalogue gives no labels: the measures are named from their codes.
theme: society/welfare/spending
files:
  - sdmx: {flow: "IT1,47_940_DF_DCIS_SPESESERSOC1_4,1.0", key: A..EXPMUN..ALL.}
where: {CATEGORY_OF_SERVICE: ALL, DATA_TYPE: EXPMUN}
dimensions:
  utenza: {column: CATEG_OF_BENEFICIARIES, label: Group of users, total: null}
variables:
  spesa:
    column: OBS_VALUE
    label: Spending borne by the comune
    unit: as published
    rule: sum
    min: 0
checks: {coverage: 80}
