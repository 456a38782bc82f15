extends: _personale
title: Supply teachers of state schools
description: Teachers on fixed-term contracts, by level of school.
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/DOCSUP{year-1}{yy}{year}0831.csv
    years: 2017-2020,2022-2023
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/DOCSUP20202120200901.csv
    years: 2021
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/DOCSUPXXV{year-1}{yy}{year}0831.csv
    years: 2024-
dimensions:
  ordine: {column: ORDINESCUOLA, label: Level of school, total: totale, add_total: true}
variables:
  maschi:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: DOCENTISUPPLENTIMASCHI
    label: Men
  femmine: {<<: *persons, column: DOCENTISUPPLENTIFEMMINE, label: Women}
