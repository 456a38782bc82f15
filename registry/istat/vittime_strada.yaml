extends: _sdmx_province
title: People killed and injured on the roads, by age
description: By the province of the accident.
theme: mobility/safety/victims
files:
  - sdmx: {flow: "IT1,41_270_DF_DCIS_MORTIFERITISTR1_1,1.0", key: A..KILLINJ.9.9.9..9..9.99}
where:
  ACCIDENT_LOCALIZATON: 9
  INTERSECTION: 9
  TY_ROAD_ACCIDENT: 9
  PERSON_CLASS: 9
  SEX: 9
  MONTH: 99
  DATA_TYPE: KILLINJ
dimensions:
  eta: {column: AGE, label: "Age: Y_UN5 is up to 5, UNK unknown", total: TOTAL}
variables:
  morti:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {RESULT: M}
    label: Killed
  feriti: {<<: *persons, where: {RESULT: F}, label: Injured}
