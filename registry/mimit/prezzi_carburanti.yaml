title: Mean fuel prices by region
description: Prices off the motorways, on the day of the download.
frequency: daily
theme: economy/prices/fuel
files:
  - url: https://www.mimit.gov.it/images/stories/carburanti/MediaRegionaleStradale.csv
territory: {level: regione, name: REGIONE}
decimal: .
dimensions:
  carburante: {column: TIPOLOGIA, label: Fuel, total: null}
  erogazione: {label: Self-service or served, total: null}
variables:
  prezzo:
    column: PREZZO MEDIO
    label: Mean price
    unit: EUR per litre or kg
    rule: none
    min: 0.1
    max: 10
