title: COVID-19 cases in Sicilia, 4 to 10 October 2021
description: Annex 1 of the weekly bulletin of 13 October 2021. The period is the week's last day.
frequency: never
theme: health/epidemics/covid
verified: true
files:
  - url: https://www.regione.sicilia.it/sites/default/files/2021-10/Report%20Completo%2013%20Ottobre%202021.pdf
    read: {pages: 16-26, positions: &edges [60, 180, 330, 395]}
  # The annexes alone, without the bulletin's first 15 pages.
  - mirror: bollettino_dasoe_allegati_20211013.pdf
    years: 2021
    read: {pages: 1-11, positions: *edges}
territory: {name: Comuni, covers: Sicilia}
period: 2021-10-10
where: {Distretto: ""}  # A district's subtotal bears the name of its main comune.
variables:
  casi:
    {column: Casi ultimi 7gg, type: integer, label: Cases in the week, unit: persons, rule: sum}
checks: {coverage: 99}
