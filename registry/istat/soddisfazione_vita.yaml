extends: _sdmx_province
title: Residents by satisfaction with life
description: Residents aged 14 and over, from the permanent census.
theme: society/wellbeing/satisfaction
files:
  - sdmx: {flow: "IT1,DF_DCSS_BEST_PPC_2_GC,1.0", key: A..RESPOP_Y_GE14.T......}
where: {GENDER: T, INDICATOR: RESPOP_Y_GE14}
dimensions:
  voto: {column: LIFE_SATISF, label: "Score, from SA_0 to SA_10", total: ALL}
variables:
  persone: {column: OBS_VALUE, label: Residents aged 14 and over, unit: persons, rule: sum, min: 0}
