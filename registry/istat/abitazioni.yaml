extends: _sdmx_comuni
title: Occupied and unoccupied dwellings
description: The housing stock, from the permanent census.
theme: housing/dwellings/occupancy
files:
  - sdmx: {flow: "IT1,DF_DCSS_ABITAZIONI_TV_1,1.0", key: A........}
variables:
  abitazioni:
    <<: &dwellings {column: OBS_VALUE, unit: dwellings, rule: sum, min: 0}
    where: {INDICATOR: NUM_DW_AV}
    label: Dwellings
  occupate: {<<: *dwellings, where: {INDICATOR: NUM_OCC_DW_AV}, label: Occupied dwellings}
  non_occupate: {<<: *dwellings, where: {INDICATOR: NUM_UNOCC_DW_AV}, label: Unoccupied dwellings}
  non_occupate_pct:
    ratio: [non_occupate, abitazioni]
    scale: 100
    label: Share of dwellings unoccupied
    unit: "%"
