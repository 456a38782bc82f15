extends: _sdmx_comuni
title: Residents aged 15 and over by activity status
description: From the permanent census. The statuses keep ISTAT's codes, and some contain others.
theme: labour/census/activity
files:
  - sdmx: {flow: "IT1,DF_DCSS_ISTR_LAV_PEN_2_TV_3,1.0", key: A..RESPOP_AV.T.Y_GE15.....}
where: {GENDER: T, AGE_NOCLASS: Y_GE15, INDICATOR: RESPOP_AV}
dimensions:
  condizione: {column: CUR_ACT_STAT, label: Current activity status, total: 99}
variables:
  residenti:
    column: OBS_VALUE
    label: Residents aged 15 and over
    unit: persons
    rule: sum
    min: 0
