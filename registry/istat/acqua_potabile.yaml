extends: _sdmx_comuni
title: Drinking water fed into the mains and delivered
description: >-
  What is fed in and not delivered is lost. The catalogue gives no labels: the measures are named
  from their codes.
theme: environment/water/supply
files:
  - sdmx: {flow: "IT1,12_60_DF_DCCV_CONSACQUA_2,1.0", key: A..}
variables:
  immessa:
    <<: &as_published {column: OBS_VALUE, unit: as published, rule: sum, min: 0}
    where: {DATA_TYPE: ACQ_IMM}
    label: Volume fed into the network
  erogata: {<<: *as_published, where: {DATA_TYPE: ACQ_EROG}, label: Volume delivered}
  erogata_pct:
    ratio: [erogata, immessa]
    scale: 100
    label: Share of the water that is delivered
    unit: "%"
