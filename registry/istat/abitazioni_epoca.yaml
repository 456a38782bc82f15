extends: _sdmx_province
title: Dwellings by period of construction
description: From the permanent census.
theme: housing/dwellings/age
files:
  - sdmx: {flow: "IT1,DF_DCSS_HUDW_2_PROV,1.0", key: A..NUM_DW_AV.......}
where: {INDICATOR: NUM_DW_AV}
dimensions:
  epoca:
    column: PERIOD_CONSTRUCT
    label: "Years: 1918_P is up to 1918, 2016_F from 2016"
    total: ALL
variables:
  abitazioni:
    <<: &dwellings {column: OBS_VALUE, unit: dwellings, rule: sum, min: 0}
    where: {OCC_STATUS_CDW: ALL}
    label: Dwellings
  occupate: {<<: *dwellings, where: {OCC_STATUS_CDW: DW_OCC}, label: Occupied dwellings}
