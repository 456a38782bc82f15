title: Purchases of public bodies under framework agreements
description: By the province of the buyer.
publisher: Consip
licence: CC-BY-4.0
frequency: annual
theme: public_finance/procurement/frameworks
files:
  - url: https://dati.consip.it/download/dataset/consumi-in-convenzione-{year}.csv
    years: 2023-
territory: {level: provincia, name: Sigla_provincia_PA}
rows: parts
variables:
  valore: {column: Valore_economico_consumi, label: Value of purchases, unit: EUR, rule: sum}
  ordini:
    column: Numero_Ordini_con_consumi
    type: integer
    label: Orders
    unit: orders
    rule: sum
    min: 0
