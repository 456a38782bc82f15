extends: _sdmx_comuni
title: Residents by their parents' place of birth
description: Migratory background, from the permanent census.
theme: society/migration/background
files:
  - sdmx: {flow: "IT1,DF_DCSS_MIGR_BACKG_PAR_TV_1_COM,1.0", key: A..RESPOP_AV.T.....}
where: {GENDER: T, INDICATOR: RESPOP_AV}
variables:
  residenti:
    <<: &persons {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {PLACE_BIRTH_PAR: ALL}
    label: Residents
  genitori_nati_in_italia:
    <<: *persons
    where: {PLACE_BIRTH_PAR: BPBIT}
    label: Both parents born in Italy
  genitori_nati_all_estero:
    <<: *persons
    where: {PLACE_BIRTH_PAR: BPBAB}
    label: Both parents born abroad
