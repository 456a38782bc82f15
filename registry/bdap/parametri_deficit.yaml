title: "Final accounts of Campania's comuni: tests of structural deficit"
description: The outcome of each test, as the comune reported it.
theme: public_finance/accounts/deficit
files:
  - url: https://openbdap.rgs.mef.gov.it/Datasets_FET/Rendiconto/2025/2025_Rendiconto%20-%20Schemi%20di%20bilancio_CAMPANIA.zip
    years: 2025
read: {member: "*Allegato l Parametri Obiettivi per Comuni*"}
dimensions:
  parametro: {column: Codice Parametro Deficitario, label: Code of the test, total: null}
variables:
  esito:
    column: Valore Parametro Deficitarietà
    type: string
    label: Outcome of the test
    rule: none
