title: Driving times between comuni
description: >-
  For each comune, the minutes to every comune within an hour and to its hundred nearest, as
  `code:minutes` pairs. The marts use them in place of their estimate. Takes files by hand or from a
  mirror: ISTAT's, one for each region, or your own router's with the same columns.
frequency: irregular
theme: mobility/roads/travel_times
files:
  # ISTAT's are https://www.istat.it/storage/cartografia/matrici_distanze/Molise.zip and the like.
  # They have millions of rows each, so no run downloads them unasked.
  - mirror: matrici_distanze_*
    matches: all
read: {parser: matrice_distanze}
territory: {istat: OR_PROCOM}
period: 2021
variables:
  tempi: {type: string, label: Destinations and minutes, rule: last}
checks: {coverage: 0}  # The estimate serves the comuni that the files lack.
