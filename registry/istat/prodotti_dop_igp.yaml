extends: _sdmx_comuni
title: Producers and processors of PDO, PGI and TSG foods
description: >-
  Only the comuni that have any appear. The catalogue gives no labels: the measures are named from
  their codes.
theme: agriculture/food/quality
files:
  - sdmx: {flow: "IT1,101_1077_DF_DCSP_DOPIGP_COM_1,1.0", key: A..}
variables:
  produttori:
    <<: &operators {column: OBS_VALUE, type: integer, unit: operators, rule: sum, min: 0}
    where: {DATA_TYPE: PROD_PDOPGI}
    label: Producers
  trasformatori: {<<: *operators, where: {DATA_TYPE: PROCES_PDOPGITSG}, label: Processors}
checks: {coverage: 40}
