title: Seismic zone by comune
description: >-
  From 1, the most dangerous, to 4. Some regions add a sub-zone (2A, 3S), and a comune that lies in
  several zones lists them all (2A-3A-3B, written 2A3A3B up to 2022). Labels are as published.
frequency: irregular
theme: environment/risk/seismic
active: true
verified: true
files:
  # The publisher replaces its file. The first three are public copies of past editions.
  - url: https://raw.githubusercontent.com/ferdi2005/zonasismica/fe72c2522eff1b8c24d3edcbf2e3bdfa891f0ec4/classificazione2020.xlsx
    mirror: classificazione2020.*
    years: 2020
  - url: https://raw.githubusercontent.com/ferdi2005/zonasismica/44a7cb56653d29e2f9af81acc040e2bdeede0935/classificazione2022.csv
    mirror: classificazione2022.*
    years: 2022
  - url: https://raw.githubusercontent.com/ferdi2005/zonasismica/493a5d83a766d8e83ab3f8cfb11f9e1dcced9c11/classificazione2024.csv
    mirror: classificazione2024.*
    years: 2024
  - url: https://rischi.protezionecivile.gov.it/static/4717c6a369cdc298b69730c9d740e39a/classificazione-sismica-aggiornata-maggio-2025.csv
    mirror: classificazione-sismica-aggiornata-maggio-2025.*
    years: 2025
territory:
  level: comune
  istat: [COD_ISTAT_COMUNE, CodiceIstat]
variables:
  zona_sismica:
    column: [ZONA_SISMICA, Classificazione 2021, Classificazione 2020]
    type: string
    label: Seismic zone
    rule: last
    pattern: "[1-4][A-Da-dSs]?(-?[1-4][A-Da-dSs]?){0,3}"
    completeness: 100
