extends: _sdmx_province
title: Pensioners by monthly income
description: >-
  People who draw any kind of pension. The catalogue gives no labels: the measures are named from
  their codes.
theme: society/welfare/pensioners
files:
  - sdmx: {flow: "IT1,46_812_DF_DCAR_PENSIONATI2_2,1.0", key: A..P_RSNU.ALL...}
where: {PENSION_TYPE: ALL, DATA_TYPE: P_RSNU}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
  importo:
    column: MONTHLY_AMOUNT_CLASS
    label: "Euros a month: E250-499_99 is 250 to 499.99"
    total: TOTAL
variables:
  pensionati:
    column: OBS_VALUE
    type: integer
    label: Pensioners
    unit: persons
    rule: sum
    min: 0
checks: {total_tolerance: 5}
