extends: _sdmx_comuni
title: Employed residents by sector
description: "From the permanent census. The sectors keep ISTAT's codes: A is agriculture."
theme: labour/census/sectors
files:
  - sdmx: {flow: "IT1,DF_DCSS_EMPLP_2_COM,1.0", key: A..EMPLP.T.Y_GE15..}
where: {GENDER: T, AGE_CLASS: Y_GE15, INDICATOR: EMPLP}
dimensions:
  settore: {column: BRANCH_ECON_ACT, label: Branch of economic activity, total: "0010"}
variables:
  occupati:
    column: OBS_VALUE
    label: Employed residents aged 15 and over
    unit: persons
    rule: sum
    min: 0
