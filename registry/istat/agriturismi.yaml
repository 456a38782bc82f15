# The economic activity is left open in the key: it follows from the type of accommodation.
extends: _sdmx_comuni
title: Farms authorised for agritourism
description: A farm may hold several authorisations. Only the comuni that have any appear.
theme: tourism/accommodation/farms
files:
  - sdmx: {flow: "IT1,101_1039_DF_DCSP_AGRITURISMO_COM_1,1.0", key: A..NUMAGRIAUTH.}
where: {DATA_TYPE: NUMAGRIAUTH}
variables:
  agriturismi:
    <<: &farms {column: OBS_VALUE, type: integer, unit: farms, rule: sum, min: 0}
    where: {AGRIT_AUTHORIZATION: ALL}
    label: Authorised farms
  con_alloggio: {<<: *farms, where: {AGRIT_AUTHORIZATION: ACCOM}, label: With lodging}
  con_ristorazione: {<<: *farms, where: {AGRIT_AUTHORIZATION: FOODSER}, label: With a restaurant}
checks: {coverage: 40}
