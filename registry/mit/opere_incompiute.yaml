title: Unfinished public works, 2020
description: Works on 31 December 2020. Only comuni that have one appear.
publisher: Ministero delle Infrastrutture e dei Trasporti
frequency: never
theme: infrastructure/public_works/unfinished
files:
  - url: https://dati.mit.gov.it/catalog/dataset/64ea5931-39b2-47d6-9e37-41a9074dbf23/resource/e0f8b469-8d77-4c64-abca-58a17b6da82f/download/opere-incompiute-al-31-dicembre-2020mims-e-regioni.csv
territory: {istat: Localizzazione_codice_ISTAT}
period: 2020
rows: list
decimal: ","
variables:
  opere: {aggregate: count, type: integer, label: Unfinished works, unit: works, rule: sum}
  importo:
    <<: &euros {unit: EUR, rule: sum, min: 0}
    column: Importo_complessivo_aggiornato_ultimo_quadro_economico
    label: Latest total cost
  oneri_ultimazione: {<<: *euros, column: Importo_oneri_ultimazione, label: Cost of finishing}
checks: {coverage: 75}
