extends: _sdmx_province
title: Reports of people charged or arrested by the police
description: A person can be reported more than once.
theme: justice/crime/suspects
files:
  - sdmx: {flow: "IT1,73_342_DF_DCCV_SEGNALAZPS_1,1.0", key: A..REPN.TOT}
where: {TYPE_CRIME: TOT, DATA_TYPE: REPN}
variables:
  segnalazioni: {column: OBS_VALUE, type: integer, label: Reports, unit: reports, rule: sum, min: 0}
checks: {coverage: 90, total_tolerance: 5}
