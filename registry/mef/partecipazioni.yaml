title: Shareholdings of public bodies
description: By the comune of the holder's seat.
publisher: Ministero dell'Economia e delle Finanze
theme: public_finance/assets/shareholdings
files:
  - url: https://www.de.mef.gov.it/modules/documenti_it/attivo_patrimonio/partecipazioni_{year}/dati_partecipazioni_anno_{year}.csv
    years: 2020-2021,2023
territory: {name: Amministrazione Comune Sede, province: Amministrazione Provincia Sede}
rows: list
variables:
  partecipazioni:
    aggregate: count
    type: integer
    label: Holdings declared
    unit: holdings
    rule: sum
