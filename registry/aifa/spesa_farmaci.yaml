title: Spending on medicines, by therapeutic group
description: >-
  Medicines dispensed by pharmacies under the health service's agreement, summed over the year.
publisher: Agenzia Italiana del Farmaco
frequency: annual
theme: health/medicines/spending
files:
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2018_23.09.2020.csv
    years: 2018
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2019_23.09.2020.csv
    years: 2019
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2020_22.10.2021.csv
    years: 2020
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2021_24.10.2022.csv
    years: 2021
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2022_07.02.2024.csv
    years: 2022
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2023_15.01.2025.csv
    years: 2023
  - url: https://www.aifa.gov.it/documents/20142/847578/dati2024_04.12.2025.csv
    years: 2024
territory: {level: regione, name: regione}
period: anno
rows: parts
blank: zero
dimensions:
  atc: {column: atc1, label: First level of the ATC classification, total: totale, add_total: true}
variables:
  spesa_convenzionata: {label: Spending, unit: EUR, rule: sum}
  confezioni_convenzionata:
    column: numero_confezioni_convenzionata
    label: Packs
    unit: packs
    rule: sum
