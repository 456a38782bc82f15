extends: _sdmx_province
title: Civil unions
description: Unions of two men or two women.
theme: society/families/civil_unions
files:
  - sdmx: {flow: "IT1,24_1152_DF_DCIS_UNIONICIT_1,1.0", key: A..CIVILPART..9........}
where: {PARTNER_CITIZENCHIP: 9, DATA_TYPE: CIVILPART}
dimensions:
  sesso: {column: SEX, values: {M: maschi, F: femmine, T: totale}, total: totale}
variables:
  unioni: {column: OBS_VALUE, type: integer, label: Civil unions, unit: unions, rule: sum, min: 0}
checks: {coverage: 90}
