title: COVID-19 vaccination in Sicilia on 13 October 2021
description: Annex 2 of the weekly bulletin. Its list of the province of Messina stops at Torrenova.
frequency: never
theme: health/epidemics/covid
verified: true
files:
  - url: https://www.regione.sicilia.it/sites/default/files/2021-10/Report%20Completo%2013%20Ottobre%202021.pdf
    read: &annex
      pages: 27-
      # A province's name stands before some of the comuni.
      pattern: >-
        ((Agrigento|Caltanissetta|Catania|Enna|Messina|Palermo|Ragusa|Siracusa|Trapani)
        (?=\D))?(?P<comune>\D+) (?P<una_dose>[\d,]+)% (?P<immunizzati>[\d,]+)%
      ignore: ^(?!.*\d%)
  # The annexes alone, without the bulletin's first 15 pages.
  - mirror: bollettino_dasoe_allegati_20211013.pdf
    years: 2021
    read: {<<: *annex, pages: 12-}
territory: {name: comune, covers: Sicilia}
period: 2021-10-13
decimal: ","
variables:
  una_dose: {<<: &share {unit: "%", rule: mean, min: 0}, label: Vaccinated with at least one dose}
  immunizzati: {<<: *share, label: Fully immunised}
checks: {coverage: 98}
