extends: _sdmx_comuni
title: Livestock by species
description: >-
  From the agricultural census of 2020. The catalogue gives no labels: the measures are named from
  their codes.
frequency: decennial
theme: agriculture/census/livestock
files:
  - sdmx: {flow: "IT1,DF_DCAT_CENSAGRIC2020_AU_CATTLE_1,1.0", key: A..HEADS_FIDIC2020..TOT.TOT}
where: {HEADS_NUMBER: TOT, ALTIMETRIC_ZONE: TOT, DATA_TYPE: HEADS_FIDIC2020}
variables:
  bovini:
    <<: &head {column: OBS_VALUE, type: integer, unit: head, rule: sum, min: 0}
    where: {TYPE_OF_HERD: TOTCATT}
    label: Cattle
  bufalini: {<<: *head, where: {TYPE_OF_HERD: TOTBUFF}, label: Buffaloes}
  suini: {<<: *head, where: {TYPE_OF_HERD: TOTPIG}, label: Pigs}
  ovini: {<<: *head, where: {TYPE_OF_HERD: TOTSH}, label: Sheep}
  avicoli: {<<: *head, where: {TYPE_OF_HERD: TOTPOU}, label: Poultry}
checks: {coverage: 80}
