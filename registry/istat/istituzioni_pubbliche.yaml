extends: _sdmx_comuni
title: Local units of public institutions
description: Offices, schools and other sites, from the census of public institutions.
theme: public_sector/institutions/local_units
files:
  - sdmx: {flow: "IT1,741_1099_DF_DICA_IPSTRULCOM_1,1.0", key: A..LUAPIN.0010.TOT.....}
where: {ECON_ACTIVITY_NACE_2007: "0010", LEGAL_FORM: TOT, DATA_TYPE: LUAPIN}
variables:
  unita_locali:
    column: OBS_VALUE
    type: integer
    label: Local units
    unit: units
    rule: sum
    min: 0
