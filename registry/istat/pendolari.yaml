extends: _sdmx_comuni
title: Residents who commute daily for work or study
description: By comune of residence, from the permanent census.
theme: mobility/commuting/residents
files:
  - sdmx: {flow: "IT1,DF_DCSS_ISTR_LAV_PEN_2_TV_5,1.0", key: A..RP_COM_DAY.T.....ALL.}
where: {GENDER: T, LOC_DEST: ALL, INDICATOR: RP_COM_DAY}
variables:
  pendolari:
    <<: &persons {column: OBS_VALUE, unit: persons, rule: sum, min: 0}
    where: {REAS_COMMUTING: ALL}
    label: Daily commuters
  per_lavoro: {<<: *persons, where: {REAS_COMMUTING: WK}, label: Commuters to work}
  per_studio: {<<: *persons, where: {REAS_COMMUTING: STD}, label: Commuters to study}
