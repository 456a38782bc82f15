title: Commuters by comune of work, 2021
description: >-
  Summed from the census's matrix of journeys to work. It includes those who work in their own
  comune.
frequency: never
theme: mobility/commuting/workplaces
files:
  - url: https://esploradati.istat.it/databrowser/DWL/PERMPOP/MATPEN/matrix_pendoLAVORO_2021.zip
    years: 2021
read: {member: matrix_pendoLAVORO_2021.txt}
territory: {istat: Procom_lav}
rows: parts
variables:
  pendolari:
    column: Pendolari
    type: integer
    label: Commuters who work in the comune
    unit: persons
    rule: sum
    min: 0
