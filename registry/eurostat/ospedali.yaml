title: Hospital sites and their beds (GISCO)
description: Each site counts in its own comune, also where one hospital has several.
licence: EUPL-1.2
theme: health/hospitals/sites
verified: true
files:
  # Later editions: https://ec.europa.eu/eurostat/web/gisco/geodata/reference-data/healthcare-services
  - url: https://raw.githubusercontent.com/eurostat/healthcare-services/8dd93206429bc2d919c20780cf41293cc8816b3e/data/healthcare/geojson/IT.geojson
    mirror: healthcare_IT*json
    matches: latest
territory: {name: city, point: geometry}
period: {column: ref_date, format: "%d/%m/%y", length: year}
rows: complete_list
variables:
  ospedali: {aggregate: count, type: integer, label: Hospital sites, unit: sites, rule: sum}
  posti_letto: {column: cap_beds, type: integer, label: Beds, unit: beds, rule: sum, min: 0}
checks: {coverage: 100}
