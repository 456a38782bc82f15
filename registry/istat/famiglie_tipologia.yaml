extends: _sdmx_comuni
title: Households by type
description: >-
  People living alone, and households of one family or several. From the permanent census.
theme: society/households/type
files:
  - sdmx: {flow: "IT1,DF_DCSS_HCUE_COM_4_COM,1.0", key: A..NPHH_AV.......}
where: {INDICATOR: NPHH_AV}
variables:
  famiglie:
    <<: &households {column: OBS_VALUE, unit: households, rule: sum, min: 0}
    where: {HOUSEHOLD_TYPE: HH}
    label: Households
  unipersonali: {<<: *households, where: {HOUSEHOLD_TYPE: 1PHH}, label: Of one person}
  con_un_nucleo: {<<: *households, where: {HOUSEHOLD_TYPE: 1FHH}, label: Of one family}
  con_piu_nuclei:
    <<: *households
    where: {HOUSEHOLD_TYPE: GE2_FHH}
    label: Of two or more families
  unipersonali_pct:
    ratio: [unipersonali, famiglie]
    scale: 100
    label: Share of one-person households
    unit: "%"
