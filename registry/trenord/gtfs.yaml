title: Trenord's stops and departures
description: >-
  On the timetable's busiest Wednesday, with replacement buses. A comune with no stop is empty, since
  other operators may serve it. Stops are placed on simplified boundaries, so one within 500 m of a
  border can count for the neighbour.
publisher: Trenord, through Regione Lombardia
licence: CC-BY-4.0
theme: mobility/rail/timetables
verified: true
files:
  - url: https://www.dati.lombardia.it/download/3z4k-mxz9/application%2Fzip
    mirror: trenord_gtfs*.zip
    matches: latest
territory: {point: {longitude: longitude, latitude: latitude}, covers: Lombardia}
period: service_date
rows: list
variables:
  fermate: {aggregate: count, type: integer, label: Stops in the timetable, unit: stops, rule: sum}
  partenze: {column: departures, type: integer, label: Departures, unit: departures, rule: sum}
