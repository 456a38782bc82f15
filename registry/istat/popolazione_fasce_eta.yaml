title: Residents on 1 January by sex and broad age group
description: >-
  Summed from single years of age. The latest year is ISTAT's estimate. Only the replies for one
  comune, Agliè, have been loaded in tests.
frequency: annual
theme: population/structure/age
verified: true
files:
  - id: eta
    sdmx: {flow: &flow "IT1,22_289_DF_DCIS_POPRES1_24,1.0", key: A..JAN.9..99}
    years: 2019-
    variables: &no_sexes {maschi: null, femmine: null}
  - id: sesso
    sdmx: {flow: *flow, key: A..JAN..TOTAL.99}
    years: 2019-
    variables: &no_ages {popolazione: null, fino_a_14: null, da_15_a_64: null, da_65: null}
  - {mirror: sdmx_22_289_aglie_by_age.*, territory: {covers: "001001"}, variables: *no_sexes}
  - {mirror: sdmx_22_289_aglie_by_sex.*, territory: {covers: "001001"}, variables: *no_ages}
territory: {istat: REF_AREA}
period: {column: TIME_PERIOD, length: year}
where: {DATA_TYPE: JAN, MARITAL_STATUS: 99}
rows: parts
variables:
  popolazione:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {SEX: 9, AGE: TOTAL}
    label: Residents
  maschi: {<<: *persons, where: {SEX: 1, AGE: TOTAL}, label: Males}
  femmine: {<<: *persons, where: {SEX: 2, AGE: TOTAL}, label: Females}
  fino_a_14:
    <<: *persons
    where: {SEX: 9, AGE: {matches: 'Y(\d|1[0-4])'}}
    label: Residents aged 0 to 14
  da_15_a_64:
    <<: *persons
    where: {SEX: 9, AGE: {matches: 'Y(1[5-9]|[2-5]\d|6[0-4])'}}
    label: Residents aged 15 to 64
  da_65:
    <<: *persons
    where: {SEX: 9, AGE: {matches: 'Y(6[5-9]|[7-9]\d|_GE100)'}}
    label: Residents aged 65 and over
  indice_vecchiaia:
    ratio: [da_65, fino_a_14]
    scale: 100
    label: Ageing index
    unit: per 100 residents aged 0 to 14
checks: {coverage: 99}
