# The economic activity is left open in the key: it follows from the type of accommodation.
extends: _sdmx_province
title: Tourist arrivals and nights
description: Guests of collective accommodation, from Italy and abroad.
theme: tourism/flows/nights
files:
  - sdmx: {flow: "IT1,122_54_DF_DCSC_TUR_7,1.0", key: A....ALL......}
where: {TYPE_ACCOMMODATION: ALL}
variables:
  arrivi:
    column: OBS_VALUE
    where: {DATA_TYPE: AR, COUNTRY_RES_GUESTS: WORLD}
    type: integer
    label: Arrivals
    unit: arrivals
    rule: sum
    min: 0
  presenze:
    <<: &nights {column: OBS_VALUE, type: integer, unit: nights, rule: sum, min: 0}
    where: {DATA_TYPE: NI, COUNTRY_RES_GUESTS: WORLD}
    label: Nights
  presenze_estero:
    <<: *nights
    where: {DATA_TYPE: NI, COUNTRY_RES_GUESTS: WRL_X_ITA}
    label: Nights of guests from abroad
  permanenza_media: {ratio: [presenze, arrivi], label: Mean length of stay, unit: nights}
