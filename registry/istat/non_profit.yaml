extends: _sdmx_province
title: Non-profit institutions by main activity
description: From the census of non-profit institutions. The activities keep ISTAT's codes.
theme: society/nonprofit/institutions
files:
  - sdmx: {flow: "IT1,740_1088_DF_DICA_N01SS_1,1.0", key: A..ANPIN...TOT...}
where: {LEGAL_FORM: TOT, DATA_TYPE: ANPIN}
dimensions:
  settore: {column: NPRO_MAIN_SEC_ICNPO, label: Main sector (ICNPO), total: ALL}
variables:
  istituzioni:
    column: OBS_VALUE
    type: integer
    label: Active non-profit institutions
    unit: institutions
    rule: sum
    min: 0
