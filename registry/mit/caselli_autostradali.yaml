title: Motorway toll stations
description: >-
  Takes a file by hand, in mapslake's own layout: one row per toll station in Italy, with
  codice_istat (its comune), anno and any other columns. A comune with no row has none.
theme: mobility/roads/motorways
territory: {istat: codice_istat}
period: {column: anno, length: year}
rows: complete_list
variables:
  caselli: {aggregate: count, type: integer, label: Motorway toll stations, unit: stations, rule: sum}
checks: {coverage: 85}  # By region, and a few regions have none.
