extends: _sdmx_comuni
title: Museums and their visitors
description: >-
  Museums and similar institutions. Only the comuni that have any appear. The catalogue gives no
  labels: the measures are named from their codes.
theme: culture/museums/visitors
files:
  - sdmx: {flow: "IT1,60_1004_DF_DCIS_MUSVIS_COM_1,1.0", key: A..}
variables:
  musei:
    column: OBS_VALUE
    where: {DATA_TYPE: INSTITUTES}
    type: integer
    label: Museums and similar institutions
    unit: institutions
    rule: sum
    min: 0
  visitatori:
    column: OBS_VALUE
    where: {DATA_TYPE: ADMISSIONS}
    label: Admissions
    unit: admissions
    rule: sum
    min: 0
  visitatori_per_museo:
    ratio: [visitatori, musei]
    label: Admissions per institution
    unit: admissions
checks: {coverage: 20}
