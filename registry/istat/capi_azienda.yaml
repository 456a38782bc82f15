extends: _sdmx_comuni
title: Farms by the age of their manager
description: From the agricultural census of 2020.
frequency: decennial
theme: agriculture/census/managers
files:
  - sdmx: {flow: "IT1,DF_DCAT_CENSAGRIC2020_AGE_EDU,1.0", key: A..HO_FM..99}
where: {EDU_LEV_FARM_MAN: 99, DATA_TYPE: HO_FM}
variables:
  aziende:
    <<: &farms {column: OBS_VALUE, type: integer, unit: farms, rule: sum, min: 0}
    where: {AGE: TOTAL}
    label: Farms with a manager
  fino_a_40: {<<: *farms, where: {AGE: Y_UN40}, label: With a manager aged up to 40}
  fino_a_40_pct:
    ratio: [fino_a_40, aziende]
    scale: 100
    label: Share with a young manager
    unit: "%"
