extends: _sdmx_province
title: New non-residential buildings
description: From the statistics of building permits.
theme: housing/construction/non_residential
files:
  - sdmx: {flow: "IT1,22_222_DF_DCSC_NONRESID_CONSTR_1,1.0", key: A........}
variables:
  fabbricati:
    column: OBS_VALUE
    where: {DATA_TYPE: NNRB_NUM}
    type: integer
    label: New buildings
    unit: buildings
    rule: sum
    min: 0
  volume:
    column: OBS_VALUE
    where: {DATA_TYPE: NNRB_VOL}
    label: Volume
    unit: m³
    rule: sum
    min: 0
  superficie:
    column: OBS_VALUE
    where: {DATA_TYPE: NNRB_TOT_SA}
    label: Total surface
    unit: m²
    rule: sum
    min: 0
