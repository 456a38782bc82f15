extends: _sdmx_province
title: People who move away, by age and destination
description: Removals from the population registers, by province of origin.
theme: society/migration/departures
files:
  - sdmx: {flow: "IT1,28_185_DF_DCIS_MIGRAZIONI_7,1.0", key: A..TDEREG..TOTAL.9....}
where: {CITIZENSHIP: TOTAL, SEX: 9, DATA_TYPE: TDEREG}
dimensions:
  eta: {column: AGE, label: "Age: Y_UN17 is up to 17", total: TOTAL}
variables:
  cancellati:
    <<: &persons {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {CHANGE_OF_RESIDENCE: ALL}
    label: All who left their comune
  per_l_italia: {<<: *persons, where: {CHANGE_OF_RESIDENCE: ITALIA}, label: For another comune}
  per_l_estero: {<<: *persons, where: {CHANGE_OF_RESIDENCE: FREIGN}, label: For abroad}
