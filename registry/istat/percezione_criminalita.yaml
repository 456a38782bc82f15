extends: _sdmx_province
title: Households by the risk of crime that they perceive
description: The risk in the area where they live, from the permanent census.
theme: justice/crime/perception
files:
  - sdmx: {flow: "IT1,DF_DCSS_BEST_PPC_1_GC,1.0", key: A..NPHH_AV.......}
where: {INDICATOR: NPHH_AV}
variables:
  famiglie:
    <<: &households {column: OBS_VALUE, unit: households, rule: sum, min: 0}
    where: {PERC_CRIME_RISK: ALL}
    label: Households
  molto: {<<: *households, where: {PERC_CRIME_RISK: CR_V_MUCH}, label: Very much at risk}
  abbastanza: {<<: *households, where: {PERC_CRIME_RISK: CR_QUITE_BIT}, label: Quite at risk}
  molto_pct:
    ratio: [molto, famiglie]
    scale: 100
    label: Share that feels very much at risk
    unit: "%"
