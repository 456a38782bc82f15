extends: _sdmx_province
title: Occupied dwellings by floor area
description: Dwellings with at least one resident, from the permanent census.
theme: housing/dwellings/size
files:
  - sdmx: {flow: "IT1,DF_DCSS_HUDW_3_PROV,1.0", key: A..DW_RESPERS.....TOT..}
where: {NUMBER_OCCUPANTS: TOT, INDICATOR: DW_RESPERS}
dimensions:
  superficie:
    column: USE_FLOOR_SPACEGROUP
    label: "Square metres: SM30-39 is 30 to 39"
    total: ALL
variables:
  abitazioni:
    column: OBS_VALUE
    label: Dwellings occupied by residents
    unit: dwellings
    rule: sum
    min: 0
