title: Area, altitude, coast and urbanisation of comuni
description: >-
  ISTAT's statistical classifications, on the comuni of 1 January 2026. The area is that of
  1 January 2025, the altitude that of 2011, and the two Eurostat classes those of 2021.
frequency: annual
theme: reference/territories/classifications
verified: true
files:
  # ISTAT replaces its file. This is a public copy of the 2026 edition.
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/100aadc10b5c357c7d8beee29e0f999b73702fd6/Nascite%20per%20tipologia%20comune/Classificazioni%20statistiche-e-dimensione-dei-comuni_01_01_2026.xlsx
    mirror: Classificazioni*dimensione-dei-comuni_01_01_2026.*
    years: 2026
    territory: {geography: 2026-01-01}
territory:
  level: comune
  istat: Codice Istat del Comune (alfanumerico)
variables:
  superficie_kmq:
    column: Superficie territoriale (kmq) al 01/01/2025
    label: Area
    unit: km²
    rule: sum
    min: 0.1
    completeness: 100
    weight: {of: area, day: 01-01, precedence: 2}
  altitudine_m:
    column: Altitudine del centro (metri)
    type: integer
    label: Altitude of the town hall
    unit: m
    rule: last
    min: -10
    max: 2100
  zona_altimetrica:
    column: Zona altimetrica
    type: string
    label: Altitude zone
    rule: last
    values:
      1: Montagna interna
      2: Montagna litoranea
      3: Collina interna
      4: Collina litoranea
      5: Pianura
    allowed: [Montagna interna, Montagna litoranea, Collina interna, Collina litoranea, Pianura]
  litoraneo: {column: Comune litoraneo, type: boolean, label: Borders the sea, rule: sum}
  isolano: {column: Comune isolano, type: boolean, label: On a minor or lake island, rule: sum}
  zona_costiera:
    column: Zone costiere 2021
    type: boolean
    label: On the coast, or at least half within 10 km of it
    rule: last
  grado_urbanizzazione:
    column: Grado di urbanizzazione 2021
    type: integer
    label: Degree of urbanisation, from 1 (cities) to 3 (rural areas)
    rule: last
    min: 1
    max: 3
checks: {coverage: 100}
