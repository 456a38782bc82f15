extends: _sdmx_comuni
title: Dwellings by type of building
description: Single houses, pairs and blocks of flats, from the permanent census.
theme: housing/dwellings/buildings
files:
  - sdmx: {flow: "IT1,DF_DCSS_HCUE_COM_7_COM,1.0", key: A..NUM_DW_AV.......}
where: {INDICATOR: NUM_DW_AV}
variables:
  abitazioni:
    <<: &dwellings {column: OBS_VALUE, unit: dwellings, rule: sum, min: 0}
    where: {TYPE_OF_BUILDING: TOTAL}
    label: Dwellings
  in_edifici_singoli:
    <<: *dwellings
    where: {TYPE_OF_BUILDING: N_DW_1}
    label: In buildings of one dwelling
  in_edifici_doppi: {<<: *dwellings, where: {TYPE_OF_BUILDING: N_DW_2}, label: In buildings of two}
  in_edifici_multipli:
    <<: *dwellings
    where: {TYPE_OF_BUILDING: N_DW_GE3}
    label: In buildings of three or more
