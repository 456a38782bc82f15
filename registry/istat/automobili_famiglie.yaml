extends: _sdmx_comuni
title: Cars owned by households, by size of household
description: From the permanent census.
theme: mobility/vehicles/households
files:
  - sdmx: {flow: "IT1,DF_DCSS_CARS_2,1.0", key: A..OWNCAR...}
where: {INDICATOR: OWNCAR}
dimensions:
  componenti: {column: NUM_HOUS_MEMB, label: "Members: N5_GE is five or more", total: TOT}
variables:
  automobili: {column: OBS_VALUE, label: Cars owned, unit: cars, rule: sum, min: 0}
