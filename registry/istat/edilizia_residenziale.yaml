extends: _sdmx_province
title: New residential buildings
description: Buildings and their dwellings, from the statistics of building permits.
theme: housing/construction/residential
files:
  - sdmx: {flow: "IT1,11_111_DF_DCSC_RESID_CONSTR_1,1.0", key: A.............}
variables:
  fabbricati:
    column: OBS_VALUE
    where: {DATA_TYPE: NRB_NUM}
    type: integer
    label: New buildings
    unit: buildings
    rule: sum
    min: 0
  abitazioni:
    column: OBS_VALUE
    where: {DATA_TYPE: NUMDW}
    type: integer
    label: Dwellings in them
    unit: dwellings
    rule: sum
    min: 0
  volume:
    column: OBS_VALUE
    where: {DATA_TYPE: NRB_VOL}
    label: Volume
    unit: m³
    rule: sum
    min: 0
  superficie_abitabile:
    column: OBS_VALUE
    where: {DATA_TYPE: USFLAR}
    label: Useful floor area
    unit: m²
    rule: sum
    min: 0
  superficie_media:
    ratio: [superficie_abitabile, abitazioni]
    label: Floor area per dwelling
    unit: m²
