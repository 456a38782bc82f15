title: Post offices
description: >-
  Takes a file by hand, in mapslake's own layout: one row per post office in Italy, with
  codice_istat (its comune), anno and any other columns. A comune with no row has none.
theme: economy/services/post
territory: {istat: codice_istat}
period: {column: anno, length: year}
rows: complete_list
variables:
  uffici_postali: {aggregate: count, type: integer, label: Post offices, unit: offices, rule: sum}
