extends: _sdmx_comuni
title: Demographic balance of foreign residents
description: Births, deaths, moves abroad and acquisitions of Italian citizenship.
theme: society/migration/balance
files:
  - sdmx: {flow: "IT1,29_316_DF_DCIS_POPSTRBIL1_23,1.0", key: "A..{part}.9"}
    parts: [FJAN, FLBIRTH, FDEATH, FREGOTHC, FDERGOTHC, ACQCITIZ]
where: {SEX: 9}
variables:
  stranieri:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {DATA_TYPE: FJAN}
    label: Foreign residents on 1 January
  nati: {<<: *persons, where: {DATA_TYPE: FLBIRTH}, label: Live births}
  morti: {<<: *persons, where: {DATA_TYPE: FDEATH}, label: Deaths}
  immigrati_estero: {<<: *persons, where: {DATA_TYPE: FREGOTHC}, label: Arrivals from abroad}
  emigrati_estero: {<<: *persons, where: {DATA_TYPE: FDERGOTHC}, label: Departures abroad}
  acquisizioni:
    <<: *persons
    where: {DATA_TYPE: ACQCITIZ}
    label: Acquisitions of Italian citizenship
