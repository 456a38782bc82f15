title: Beneficiaries of the 5 per mille
description: >-
  By the comune of the beneficiary's seat, not of the taxpayer. The figures of 2022 are onData's
  conversion of the agency's PDFs.
publisher: Agenzia delle Entrate
licence: CC-BY-4.0
frequency: annual
theme: society/nonprofit/funding
verified: true
files:
  - mirror: cinque_per_mille_{year}.parquet
    years: 2022
  - url: https://www.agenziaentrate.gov.it/portale/documents/d/guest/5x1000-af2024-elenco-destinatari-ammessi-al-contributo-{part}-agg-24-06-2025
    mirror: 5x1000-af{year}-elenco-destinatari-ammessi-al-contributo-{part}-*
    years: 2024
    parts: [1, 2, 3, 4, 5, 6, 7]
    <<: &own_layout {decimal: ",", territory: {istat: null, name: Comune, province: PR}}
  # The number of parts varies by year: put all of them in the mirror.
  - <<: *own_layout
    mirror: 5x1000*af*{year}*elenco?destinatari?ammessi*
    years: 2023,2025-
    matches: all
territory: {istat: codice_comune}
rows: complete_list
variables:
  beneficiari: {aggregate: count, type: integer, label: Beneficiaries, unit: bodies, rule: sum}
  scelte:
    column: Numero scelte
    type: integer
    label: Taxpayers who chose them
    unit: persons
    rule: sum
  importo: {column: Importo totale erogabile, label: Amount payable, unit: EUR, rule: sum, min: 0}
checks: {coverage: 100}
