title: Users and spending of municipal nurseries by region
description: >-
  Nurseries and spring sections that comuni run or pay for. Users are the children enrolled on 31
  December; spending is current spending committed in the year.
frequency: annual
theme: education/early_childhood/nurseries
verified: true
files:
  - {mirror: "tavole_nidi_{year}.*", years: 2015-}
read: {sheet: Tav. 1}
territory: {level: regione, name: REGIONI E RIPARTIZIONI GEOGRAFICHE}
period: {found_in: title, pattern: 'Anno (\d{4})'}
variables:
  utenti: {type: integer, label: Children enrolled, unit: persons, rule: sum, min: 0}
  spesa_comuni:
    <<: &euro {unit: EUR, rule: sum, min: 0}
    column: Spesa dei comuni singoli o associati
    label: Spending of comuni
  spesa_utenti: {<<: *euro, column: Compartecipazione degli utenti, label: Fees paid by families}
  spesa_comuni_per_utente:
    ratio: [spesa_comuni, utenti]
    label: Spending of comuni per child
    unit: EUR
  spesa_utenti_per_utente: {ratio: [spesa_utenti, utenti], label: Fees per child, unit: EUR}
checks: {coverage: 100}
