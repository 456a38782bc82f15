extends: _sdmx_province
title: Fertilisers distributed
description: >-
  All kinds together. The catalogue gives no labels: the measures are named from their codes.
theme: agriculture/inputs/fertilisers
files:
  - sdmx: {flow: "IT1,104_466_DF_DCSP_FERTILIZZANTI_4,1.0", key: A..FERT_DISTRIB_T.ALL....}
where: {TYPE_OF_FERTILIZER: ALL, DATA_TYPE: FERT_DISTRIB_T}
variables:
  distribuiti: {column: OBS_VALUE, label: Fertilisers distributed, unit: t, rule: sum, min: 0}
checks: {coverage: 90}
