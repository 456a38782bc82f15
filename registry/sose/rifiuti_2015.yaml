title: Cost and results of waste services in 2015 (OpenCivitas)
description: A third party's extract, with about a quarter of the comuni.
publisher: SOSE
frequency: never
theme: public_finance/services/waste
verified: true
files:
  - url: https://raw.githubusercontent.com/esterpantaleo/daf-sose-rifiuti-fabbisogno/a97ba4cfbd0055653011f2d47ee0d9efee6a18c6/dati_2015.csv
territory: {cadastral: COMUNE_CAT_COD}
period: 2015
decimal: "."
variables:
  popolazione: {type: integer, label: Residents, unit: persons, rule: sum}
  spesa_per_abitante: {column: IND1, label: Spending per resident, unit: EUR, rule: mean, min: 0}
  rifiuti_per_abitante: {column: IND6, label: Waste per resident, unit: tonnes, rule: mean, min: 0}
  # Its weight would be tonnes, not residents, so a merged comune gets none.
  quota_differenziata: {column: IND7, label: Share collected separately, unit: "%", max: 100}
checks: {coverage: 25}
