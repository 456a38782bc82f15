title: Airports
description: >-
  Takes a file by hand, in mapslake's own layout: one row per airport in Italy, with
  codice_istat (its comune), anno and any other columns. A comune with no row has none.
theme: mobility/air/airports
territory: {istat: codice_istat}
period: {column: anno, length: year}
rows: complete_list
variables:
  aeroporti: {aggregate: count, type: integer, label: Airports, unit: airports, rule: sum}
checks: {coverage: 85}  # By region, and a few regions have none.
