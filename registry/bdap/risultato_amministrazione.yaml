title: "Final accounts of Campania's comuni: year-end result"
description: The statement's lines include its subtotals, so do not add them up.
theme: public_finance/accounts/result
files:
  - url: https://openbdap.rgs.mef.gov.it/Datasets_FET/Rendiconto/2025/2025_Rendiconto%20-%20Schemi%20di%20bilancio_CAMPANIA.zip
    years: 2025
read: {member: "*Allegato A Risultato di Amministrazione*"}
dimensions:
  voce: {column: Cod Voce Ris Amm Rend, label: Code of the line, total: null}
variables:
  importo: {column: Totale di Gestione, label: Amount, unit: EUR, rule: sum}
