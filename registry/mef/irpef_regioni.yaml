title: IRPEF income by region and income class
description: >-
  By tax year; a file is named after the year of filing. A total is withheld where one of its
  classes is.
licence: CC-BY-3.0-IT
theme: economy/income/taxes
verified: true
files:
  - url: https://www1.finanze.gov.it/finanze/analisi_stat/public/v_4_0_0/contenuti/REG_tipo_reddito_{year}.csv?d=1615465800
    mirror: REG_tipo_reddito_{year}.*
    years: 2017-
territory:
  level: regione
  name: Regione
  corrections:
    - {name: Mancante/errata, to: set_aside, reason: Returns whose region is missing or wrong.}
period: {shift: -1}
decimal: ","
blank: suppressed
dimensions:
  classe:
    column: Classi di reddito complessivo in euro
    label: Class of total income, in euro
    total: totale
    add_total: true
variables:
  contribuenti:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Numero contribuenti
    label: Taxpayers
  reddito_dipendente:
    <<: &euro {type: integer, unit: EUR, rule: sum}
    column: Reddito da lavoro dipendente e assimilati - Ammontare in euro
    label: Income from employment and the like
  contribuenti_dipendente:
    <<: *persons
    column: Reddito da lavoro dipendente e assimilati - Frequenza
    label: Taxpayers with income from employment and the like
  reddito_pensione:
    {<<: *euro, column: Reddito da pensione - Ammontare in euro, label: Income from pensions}
  contribuenti_pensione:
    {<<: *persons, column: Reddito da pensione - Frequenza, label: Taxpayers with a pension}
  reddito_fabbricati:
    {<<: *euro, column: Reddito da fabbricati - Ammontare in euro, label: Income from buildings}
  reddito_agrario:
    {<<: *euro, column: Reddito agrario - Ammontare in euro, label: Income from farming}
  reddito_partecipazione:
    <<: *euro
    column: Reddito da partecipazione - Ammontare in euro
    label: Income from partnerships
checks: {coverage: 100}
