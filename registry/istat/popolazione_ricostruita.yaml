extends: _sdmx_comuni
title: Reconstructed population and its balance, 2002-2019
description: ISTAT's series between the censuses, revised to agree with them.
frequency: never
theme: society/population/balance
files:
  - sdmx:
      flow: IT1,164_164_DF_DCIS_RICPOPRES2011_24,1.0
      key: A..{part}.TOTAL.9.TOTAL
      start: 2002
    parts: [JAN, LBIRTH, DEATH, REGM, DEREGM, REGOTHC, DEREGOTHC]
where: {AGE: TOTAL, SEX: 9, CITIZENSHIP: TOTAL}
variables:
  popolazione:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {DATA_TYPE: JAN}
    label: Resident population on 1 January
  nati: {<<: *persons, where: {DATA_TYPE: LBIRTH}, label: Live births}
  morti: {<<: *persons, where: {DATA_TYPE: DEATH}, label: Deaths}
  immigrati_interni: {<<: *persons, where: {DATA_TYPE: REGM}, label: Arrivals from other comuni}
  emigrati_interni: {<<: *persons, where: {DATA_TYPE: DEREGM}, label: Departures for other comuni}
  immigrati_estero: {<<: *persons, where: {DATA_TYPE: REGOTHC}, label: Arrivals from abroad}
  emigrati_estero: {<<: *persons, where: {DATA_TYPE: DEREGOTHC}, label: Departures abroad}
