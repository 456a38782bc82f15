extends: _sdmx_comuni
title: Farms and their land
description: >-
  From the agricultural census of 2020. The catalogue gives no labels: the measures are named from
  their codes.
frequency: decennial
theme: agriculture/census/holdings
files:
  - sdmx: {flow: "IT1,DF_DCAT_CENSAGRIC2020_SURF_ALL,1.0", key: "A..{part}"}
    parts: [HO, ART, ARU]
variables:
  aziende:
    column: OBS_VALUE
    where: {DATA_TYPE: HO}
    type: integer
    label: Agricultural holdings
    unit: farms
    rule: sum
    min: 0
  superficie_totale:
    <<: &as_published {column: OBS_VALUE, unit: as published, rule: sum, min: 0}
    where: {DATA_TYPE: ART}
    label: Total area
  sau: {<<: *as_published, where: {DATA_TYPE: ARU}, label: Utilised agricultural area}
  sau_pct:
    ratio: [sau, superficie_totale]
    scale: 100
    label: Share of the farms' land that is utilised
    unit: "%"
