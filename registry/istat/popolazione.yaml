title: Resident population on 1 January
description: >-
  ISTAT's yearly count, from 2019 on. In the year of a merger the service also lists the comuni that
  ended, with 0; those rows are set aside.
frequency: annual
theme: society/population/residents
verified: true
files:
  - sdmx: {flow: "IT1,22_289,1.0", key: A..JAN.9.TOTAL.99, start: 2019}
    mirror: sdmx_22_289_population*
    matches: latest
territory:
  level: comune
  istat: REF_AREA
period: {column: TIME_PERIOD, length: year}
where: {DATA_TYPE: JAN, SEX: 9, AGE: TOTAL, MARITAL_STATUS: 99}
variables:
  popolazione:
    column: OBS_VALUE
    type: integer
    label: Resident population on 1 January
    unit: persons
    rule: sum
    min: 0
    weight: {of: population, day: 01-01, precedence: 2}
checks: {coverage: 99}
