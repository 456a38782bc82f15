title: Demographic balance by comune
description: >-
  Births, deaths and migration over a year, with the population at its start and end. In a
  provisional edition only the population of 1 January is final.
frequency: annual
theme: society/population/balance
verified: true
files:
  - url: https://demo.istat.it/data/p2/P2_{year}_it_Comuni.zip
    mirror: P2_{year}_it_Comuni.*
    years: 2025-
territory:
  level: comune
  istat: Codice comune
period: {found_in: title, length: year}
provisional: {Informazioni: p}
dimensions:
  sesso: {label: Sex, values: {Maschi: maschi, Femmine: femmine, Totale: totale}, total: totale}
variables:
  popolazione:
    column: "Popolazione censita al 1° gennaio - {sesso}"
    type: integer
    label: Resident population on 1 January
    unit: persons
    rule: sum
    provisional: false
    weight: {of: population, day: 01-01, precedence: 3}
  nati:
    column: "Nati vivi - {sesso}"
    type: integer
    label: Live births
    unit: persons
    rule: sum
  morti:
    column: "Morti - {sesso}"
    type: integer
    label: Deaths
    unit: persons
    rule: sum
  immigrati_interni:
    column: "Immigrati da altro comune - {sesso}"
    type: integer
    label: Arrivals from other comuni
    unit: persons
    rule: sum
  emigrati_interni:
    column: "Emigrati per altro comune - {sesso}"
    type: integer
    label: Departures for other comuni
    unit: persons
    rule: sum
  immigrati_estero:
    column: "Immigrati dall'estero - {sesso}"
    type: integer
    label: Arrivals from abroad
    unit: persons
    rule: sum
  emigrati_estero:
    column: "Emigrati per l'estero - {sesso}"
    type: integer
    label: Departures abroad
    unit: persons
    rule: sum
  popolazione_fine_anno:
    column: "Popolazione al 31 dicembre - {sesso}"
    type: integer
    label: Resident population on 31 December
    unit: persons
    rule: sum
checks: {coverage: 99}
