title: VAT returns by region
description: >-
  Each file is named after the year of filing, one after the tax year that it is loaded as.
licence: CC-BY
theme: economy/business/vat
files:
  - url: https://www1.finanze.gov.it/finanze/analisi_stat/public/index.php?tree={year}CIVATOT0201&export=3
    years: 2015-2024
territory: {level: regione, name: Regione}
period: {shift: -1}
variables:
  contribuenti:
    column: Numero contribuenti IVA
    type: integer
    label: VAT payers
    unit: taxpayers
    rule: sum
    min: 0
  volume_affari:
    column: Volume d'affari - Ammontare
    label: Turnover
    unit: as published
    rule: sum
  valore_aggiunto:
    column: Valore aggiunto fiscale - Ammontare
    label: Value added for tax purposes
    unit: as published
    rule: sum
  imposta_dovuta:
    column: Imposta dovuta - Ammontare
    label: Tax due
    unit: as published
    rule: sum
