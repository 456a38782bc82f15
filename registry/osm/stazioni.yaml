title: Railway and metro stations
description: >-
  A third party's extract of OpenStreetMap, mapped up to 2016. It is not RFI's list, has no station
  classes, and counts metro stations too.
publisher: OpenStreetMap contributors
licence: ODbL-1.0
frequency: never
theme: mobility/rail/stations
verified: true
files:
  - url: https://raw.githubusercontent.com/Michele-Bellardi/ProgettoStazioniFerroviarie/63522355ddde3dfd8f849f3861628b686ccb807b/server/Mappa-delle-stazioni-ferroviarie-in-Italia.csv
territory:
  name: Comune
  province: Provincia
  point: {longitude: Longitudine, latitude: Latitudine}
  corrections:
    - {name: ALTRO, to: set_aside, reason: The extract's mark for stations across the border.}
period: 2016
rows: complete_list
variables:
  stazioni: {aggregate: count, type: integer, label: Stations, unit: stations, rule: sum}
checks: {coverage: 100}
