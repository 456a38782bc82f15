title: IRPEF income and tax by comune
description: >-
  Personal income tax returns by the taxpayer's comune and tax year. A cell that would reveal very
  few taxpayers is withheld. Taxpayers assigned to no comune are set aside.
licence: CC-BY-3.0-IT
theme: economy/income/taxes
active: true
verified: true
files:
  - url: https://www1.finanze.gov.it/finanze/analisi_stat/public/v_4_0_0/contenuti/Redditi_e_principali_variabili_IRPEF_su_base_comunale_CSV_{year}.zip
    mirror: Redditi_e_principali_variabili_IRPEF_su_base_comunale_CSV_{year}.*
    years: 2000-
territory:
  level: comune
  istat: [Codice Istat Comune, Codice Istat]
  cadastral: Codice catastale
  corrections:
    - istat: 0
      to: set_aside
      reason: The ministry's row for returns whose comune is missing or wrong.
    - istat: 17566
      cadastral: E667
      to: "017092"
      reason: Lonato is under a code that is not ISTAT's in 2001; E667 was its cadastral code.
period: Anno di imposta
blank: suppressed
variables:
  contribuenti:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Numero contribuenti
    label: Taxpayers
  reddito_imponibile:
    <<: &euro {type: integer, unit: EUR, rule: sum}
    column: [Reddito imponibile - Ammontare in euro, Reddito imponibile - Ammontare]
    label: Taxable income
  reddito_medio:
    ratio: [reddito_imponibile, contribuenti]
    label: Taxable income per taxpayer
    unit: EUR
  contribuenti_imponibile:
    <<: *persons
    column: Reddito imponibile - Frequenza
    label: Taxpayers with taxable income
  reddito_complessivo:
    <<: *euro
    column: Reddito complessivo - Ammontare in euro
    label: Total income
    required: 2023-
  reddito_fabbricati:
    <<: *euro
    column: [Reddito da fabbricati - Ammontare in euro, Reddito da fabbricati - Ammontare]
    label: Income from buildings
  contribuenti_fabbricati:
    <<: *persons
    column: Reddito da fabbricati - Frequenza
    label: Taxpayers with income from buildings
  reddito_dipendente:
    <<: *euro
    column:
      - Reddito da lavoro dipendente e assimilati - Ammontare in euro
      - Reddito da lavoro dipendente e assimilati - Ammontare
    label: Income from employment and the like
    required: 2011-
  contribuenti_dipendente:
    <<: *persons
    column: Reddito da lavoro dipendente e assimilati - Frequenza
    label: Taxpayers with income from employment and the like
    required: 2011-
  reddito_pensione:
    <<: *euro
    column: [Reddito da pensione - Ammontare in euro, Reddito da pensione - Ammontare]
    label: Income from pensions
  contribuenti_pensione:
    <<: *persons
    column: Reddito da pensione - Frequenza
    label: Taxpayers with income from pensions
  reddito_autonomo:
    <<: *euro
    column:
      - Reddito da lavoro autonomo (comprensivo dei valori nulli) - Ammontare in euro
      - Reddito da lavoro autonomo (comprensivo dei valori nulli) - Ammontare
    label: Income from self-employment
    required: 2011-
  contribuenti_autonomo:
    <<: *persons
    column: Reddito da lavoro autonomo (comprensivo dei valori nulli) - Frequenza
    label: Taxpayers with income from self-employment
    required: 2011-
  reddito_partecipazione:
    <<: *euro
    column:
      - Reddito da partecipazione (comprensivo dei valori nulli) - Ammontare in euro
      - Reddito da partecipazione (comprensivo dei valori nulli) - Ammontare
    label: Income from partnerships
    required: 2011-
  contribuenti_partecipazione:
    <<: *persons
    column: Reddito da partecipazione (comprensivo dei valori nulli) - Frequenza
    label: Taxpayers with income from partnerships
    required: 2011-
  imposta_netta:
    <<: *euro
    column: [Imposta netta - Ammontare in euro, Imposta netta - Ammontare]
    label: Net tax
  contribuenti_imposta_netta:
    <<: *persons
    column: Imposta netta - Frequenza
    label: Taxpayers with net tax
  addizionale_regionale:
    <<: *euro
    column:
      - Addizionale regionale dovuta - Ammontare in euro
      - Addizionale regionale dovuta - Ammontare
    label: Regional surtax due
  addizionale_comunale:
    <<: *euro
    column:
      - Addizionale comunale dovuta - Ammontare in euro
      - Addizionale comunale dovuta - Ammontare
    label: Municipal surtax due
  contribuenti_fino_0:
    <<: *persons
    column: Reddito complessivo minore o uguale a zero euro - Frequenza
    label: Taxpayers with a total income of zero or less
  contribuenti_0_10k:
    <<: *persons
    column: Reddito complessivo da 0 a 10000 euro - Frequenza
    label: Taxpayers with a total income of 0 to 10,000 euro
  contribuenti_10_15k:
    <<: *persons
    column: Reddito complessivo da 10000 a 15000 euro - Frequenza
    label: Taxpayers with a total income of 10,000 to 15,000 euro
  contribuenti_15_26k:
    <<: *persons
    column: Reddito complessivo da 15000 a 26000 euro - Frequenza
    label: Taxpayers with a total income of 15,000 to 26,000 euro
  contribuenti_26_55k:
    <<: *persons
    column: Reddito complessivo da 26000 a 55000 euro - Frequenza
    label: Taxpayers with a total income of 26,000 to 55,000 euro
  contribuenti_55_75k:
    <<: *persons
    column: Reddito complessivo da 55000 a 75000 euro - Frequenza
    label: Taxpayers with a total income of 55,000 to 75,000 euro
  contribuenti_75_120k:
    <<: *persons
    column: Reddito complessivo da 75000 a 120000 euro - Frequenza
    label: Taxpayers with a total income of 75,000 to 120,000 euro
  contribuenti_oltre_120k:
    <<: *persons
    column: Reddito complessivo oltre 120000 euro - Frequenza
    label: Taxpayers with a total income over 120,000 euro
checks: {coverage: 99}
