extends: _personale
title: Permanent teachers of state schools
description: Teachers by level of school.
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/DOCTIT{year-1}{yy}{year}0831.csv
    years: 2017-2020,2022-
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/DOCTIT20202120200901.csv
    years: 2021
dimensions:
  ordine: {column: ORDINESCUOLA, label: Level of school, total: totale, add_total: true}
variables:
  maschi:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: DOCENTITITOLARIMASCHI
    label: Men
  femmine: {<<: *persons, column: DOCENTITITOLARIFEMMINE, label: Women}
