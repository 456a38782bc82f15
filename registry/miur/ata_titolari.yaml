extends: _personale
title: Permanent non-teaching staff of state schools
description: Administrative, technical and auxiliary staff.
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/ATATIT{year-1}{yy}{year}0831.csv
    years: 2017-2020,2022-
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/ATATIT20202120200901.csv
    years: 2021
variables:
  maschi:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: ATATITOLARIMASCHI
    label: Men
  femmine: {<<: *persons, column: ATATITOLARIFEMMINE, label: Women}
