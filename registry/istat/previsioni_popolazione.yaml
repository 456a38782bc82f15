extends: _sdmx_comuni
title: Population projections to 2050
description: The median scenario, marked as provisional. Small comuni are absent.
theme: society/population/projections
files:
  - sdmx: {flow: "IT1,165_1245_DF_DCIS_PREVCOM_1,1.0", key: A..JAN..TOTAL}
where: {AGE: TOTAL, DATA_TYPE: JAN}
provisional: true
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  popolazione_prevista:
    column: OBS_VALUE
    label: Projected population on 1 January
    unit: persons
    rule: sum
    min: 0
checks: {coverage: 20}
