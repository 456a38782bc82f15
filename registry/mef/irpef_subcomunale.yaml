title: IRPEF income in the comuni with several postcodes
description: >-
  Summed over the postcodes whose figures the ministry publishes, in about forty cities. The sums
  are lower than the comune's own figures in mef_irpef, which is the one to use for totals.
licence: CC-BY-3.0-IT
theme: economy/income/taxes
verified: true
files:
  - {mirror: "Redditi_e_principali_variabili_IRPEF_su_base_subcomunale_CSV_{year}.*", years: 2011-}
territory: {istat: Codice Istat Comune, cadastral: Codice catastale}
period: Anno di imposta
rows: parts
blank: zero  # A withheld postcode is outside these sums, as their labels say.
variables:
  cap: {aggregate: distinct, type: integer, label: Postcodes, unit: postcodes}
  contribuenti:
    column: Numero contribuenti
    type: integer
    label: Taxpayers in the published postcodes
    unit: persons
    rule: sum
  reddito_imponibile:
    column: Reddito imponibile - Ammontare in euro
    type: integer
    label: Taxable income in the published postcodes
    unit: EUR
    rule: sum
  reddito_medio:
    {ratio: [reddito_imponibile, contribuenti], label: Taxable income per taxpayer, unit: EUR}
checks: {coverage: 0.5}
