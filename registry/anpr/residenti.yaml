title: Residents in the national population register
description: The register's own count, which differs from ISTAT's. Each month keeps its latest.
theme: society/population/register
files:
  - url: https://raw.githubusercontent.com/italia/anpr-opendata/main/data/popolazione_residente_export.csv
territory: {istat: COD_ISTAT_COMUNE}
period: {column: DATA_ELABORAZIONE, format: "%d-%m-%Y", length: month}
variables:
  residenti:
    column: RESIDENTI
    type: integer
    label: Registered residents
    unit: persons
    rule: sum
    min: 0
