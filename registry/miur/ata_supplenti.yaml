extends: _personale
title: Temporary non-teaching staff of state schools
description: Administrative, technical and auxiliary staff on fixed-term contracts.
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/ATASUP{year-1}{yy}{year}0831.csv
    years: 2017-2020,2022-
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/ATASUP20202120200901.csv
    years: 2021
variables:
  maschi:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: ATASUPPLENTIMASCHI
    label: Men
  femmine: {<<: *persons, column: ATASUPPLENTIFEMMINE, label: Women}
