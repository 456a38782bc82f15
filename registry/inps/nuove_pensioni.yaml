title: New pensions by category
description: >-
  Pensions by the year in which they began. The file came out in August 2024, so that year is
  partial.
licence: IODL-2.0
theme: society/welfare/pensions
files:
  - url: https://www.inps.it/content/dam/inps-site/opendata/2024/08/dataset_6002.csv
territory: {level: regione, name: Regione}
period: Anno_decorrenza
where:
  Trimestrale: &no_total {matches: "(?!tot).*"}
  SESSO: *no_total
  classe_eta: *no_total
  classe_importo: *no_total
  gestione: *no_total
rows: parts
provisional: {Anno_decorrenza: 2024}
dimensions:
  categoria: {label: Kind of pension, total: totale, add_total: true}
variables:
  pensioni:
    column: Numero_pensioni
    type: integer
    label: New pensions
    unit: pensions
    rule: sum
    min: 0
