title: Buildings of state schools
description: A building that several schools share counts once.
theme: education/schools/buildings
files:
  - url: https://dati.istruzione.it/opendata/EDIANAGRAFESTA202120242520250806.csv
    years: 2025
territory: {istat: CODICECOMUNE, name: DESCRIZIONECOMUNE, province: SIGLAPROVINCIA}
period: {column: ANNOSCOLASTICO, length: school_year}
rows: list
variables:
  edifici:
    column: CODICEEDIFICIO
    aggregate: distinct
    type: integer
    label: School buildings
    unit: buildings
    rule: sum
checks: {coverage: 90}
