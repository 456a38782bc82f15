title: COVID-19 cases and deaths in Lombardia, spring 2020
description: >-
  The region's map layer, converted by onData; the file does not give the day. About one comune in
  twelve has no row, which is not a zero.
verified: true
files:
  - url: https://raw.githubusercontent.com/ondata/covid19italia/21dfc0fd4f42f1fa5ed742bb1e0ae6bacacdca26/webservices/regioneLombardia/processing/COMUNI_COVID19.csv
territory: {istat: COD_ISTATN, covers: Lombardia}
period: 2020
variables:
  casi: {<<: &persons {type: integer, unit: persons, rule: sum}, column: TOTALE, label: Cases}
  deceduti: {<<: *persons, label: Deaths}
checks: {coverage: 90}
