extends: _sdmx_comuni
title: Irrigated farms and land
description: >-
  From the agricultural census of 2020. The catalogue gives no labels: the measures are named from
  their codes.
frequency: decennial
theme: agriculture/census/irrigation
files:
  - sdmx: {flow: "IT1,DF_DCAT_CENSAGRIC2020_IRRSIS,1.0", key: A...ALL}
where: {IRRIGATION_SYSTEM: ALL}
variables:
  aziende:
    column: OBS_VALUE
    where: {DATA_TYPE: FIATED}
    type: integer
    label: Farms that irrigate
    unit: farms
    rule: sum
    min: 0
  superficie_irrigata:
    column: OBS_VALUE
    where: {DATA_TYPE: IA}
    label: Irrigated area
    unit: as published
    rule: sum
    min: 0
checks: {coverage: 80}
