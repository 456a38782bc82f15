extends: _sdmx_comuni
title: Farmland by crop
description: >-
  From the agricultural census of 2020. The catalogue gives no labels: the measures are named from
  their codes.
frequency: decennial
theme: agriculture/census/crops
files:
  - sdmx: {flow: "IT1,DF_DCAT_CENSAGRIC2020_CROPS_ALL,1.0", key: "A..ARU.{part}"}
    parts: [ALL, ARLAND, CEREALS, VINEY, OLIV]
where: {DATA_TYPE: ARU}
variables:
  sau:
    <<: &as_published {column: OBS_VALUE, unit: as published, rule: sum, min: 0}
    where: {TYPE_OF_CROP: ALL}
    label: Utilised agricultural area
  seminativi: {<<: *as_published, where: {TYPE_OF_CROP: ARLAND}, label: Arable land}
  cereali: {<<: *as_published, where: {TYPE_OF_CROP: CEREALS}, label: Cereals}
  vite: {<<: *as_published, where: {TYPE_OF_CROP: VINEY}, label: Vineyards}
  olivo: {<<: *as_published, where: {TYPE_OF_CROP: OLIV}, label: Olive groves}
