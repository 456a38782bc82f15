extends: _sdmx_comuni
title: Reconstructed population by sex, 1992-2001
description: Residents on 1 January, in ISTAT's series between the censuses of 1991 and 2001.
frequency: never
theme: society/population/residents
files:
  - sdmx: {flow: "IT1,164_305_DF_DCIS_RICPOPRES2001_23,1.0", key: A..JAN.TOTAL., start: 1992}
where: {AGE: TOTAL, DATA_TYPE: JAN}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  popolazione:
    column: OBS_VALUE
    type: integer
    label: Resident population on 1 January
    unit: persons
    rule: sum
    min: 0
