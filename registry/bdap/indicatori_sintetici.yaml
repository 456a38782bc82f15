title: "Final accounts of Campania's comuni: summary indicators"
description: Each indicator of the statutory plan has its own unit.
theme: public_finance/accounts/indicators
files:
  - url: https://openbdap.rgs.mef.gov.it/Datasets_FET/Rendiconto/2025/2025_Rendiconto%20-%20Piano%20degli%20indicatori_CAMPANIA.zip
    years: 2025
read: {member: "*PDI Sintetici Allegato 2-a*"}
dimensions:
  indicatore: {column: Codice Indicatore Sintetico 2)a, label: Code of the indicator, total: null}
variables:
  valore:
    column: Indicatore Tutte Le Missioni
    label: Value of the indicator, all missions
    unit: as published
    rule: none
