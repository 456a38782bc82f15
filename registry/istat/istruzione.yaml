extends: _sdmx_comuni
title: Residents aged 9 and over by educational attainment
description: >-
  From the permanent census. The levels keep ISTAT's codes, and some contain others: ML_RDD is ML
  and RDD.
theme: education/attainment/residents
files:
  - sdmx: {flow: "IT1,DF_DCSS_ISTR_LAV_PEN_2_TV_1,1.0", key: A..RESPOP_AV.T.Y_GE9.....}
where: {GENDER: T, AGE_NOCLASS: Y_GE9, INDICATOR: RESPOP_AV}
dimensions:
  titolo_studio: {column: EDU_ATTAIN, label: Highest qualification, total: ALL}
variables:
  residenti: {column: OBS_VALUE, label: Residents aged 9 and over, unit: persons, rule: sum, min: 0}
