extends: _sdmx_province
title: Crimes reported by the police, by type
description: >-
  Crimes of the year that the police reported to the courts. The types keep ISTAT's codes, and some
  contain others.
theme: justice/crime/reported
files:
  - sdmx: {flow: "IT1,73_67_DF_DCCV_DELITTIPS_1,1.0", key: A..CRIMEN...YRDUR}
where: {REFERENCE_PERIOD_CRIME: YRDUR, DATA_TYPE: CRIMEN}
dimensions:
  reato: {column: TYPE_CRIME, label: Type of crime, total: TOT}
variables:
  delitti:
    column: OBS_VALUE
    type: integer
    label: Crimes reported
    unit: crimes
    rule: sum
    min: 0
checks: {coverage: 90, total_tolerance: 5}
