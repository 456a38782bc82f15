extends: _sdmx_comuni
title: Homeless people and people of no fixed abode
description: From the permanent census. Only the comuni that count any appear.
theme: society/welfare/homeless
files:
  - sdmx: {flow: "IT1,DF_DCSS_SENZA_TETTO_TV_1,1.0", key: A..PR_SEC_HOMELESS_PERS..TOTAL.TOTAL}
where: {AGE_CLASS: TOTAL, CITIZENSHIP: TOTAL, INDICATOR: PR_SEC_HOMELESS_PERS}
dimensions:
  sesso: {column: GENDER, values: {M: maschi, F: femmine, T: totale}, total: totale}
variables:
  persone:
    column: OBS_VALUE
    label: Homeless or of no fixed abode
    unit: persons
    rule: sum
    min: 0
checks: {coverage: 20}
