# The economic activity is left open in the key: it follows from the type of accommodation.
extends: _sdmx_comuni
title: "Tourist accommodation: establishments and beds"
description: Hotels and other collective accommodation, such as campsites and farm stays.
theme: tourism/accommodation/capacity
files:
  - sdmx: {flow: "IT1,122_54_DF_DCSC_TUR_1,1.0", key: "A....{part}......TOT"}
    parts: [ALL, HOTELLIKE]
where: {SIZE_BY_NUMBER_ROOMS: TOT}
variables:
  esercizi:
    <<: &establishments {column: OBS_VALUE, type: integer, unit: establishments, rule: sum, min: 0}
    where: {DATA_TYPE: NUM_EST, TYPE_ACCOMMODATION: ALL}
    label: Establishments
  posti_letto:
    <<: &beds {column: OBS_VALUE, type: integer, unit: beds, rule: sum, min: 0}
    where: {DATA_TYPE: BEDS, TYPE_ACCOMMODATION: ALL}
    label: Beds
  alberghi:
    <<: *establishments
    where: {DATA_TYPE: NUM_EST, TYPE_ACCOMMODATION: HOTELLIKE}
    label: Hotels and the like
  posti_letto_alberghi:
    <<: *beds
    where: {DATA_TYPE: BEDS, TYPE_ACCOMMODATION: HOTELLIKE}
    label: Beds in hotels and the like
  letti_per_esercizio: {ratio: [posti_letto, esercizi], label: Beds per establishment, unit: beds}
checks: {coverage: 70}
