title: Urban stops and departures of Trentino trasporti
description: >-
  On the timetable's busiest Wednesday. A comune with no urban stop is empty, since other lines may
  serve it. Stops are placed on simplified boundaries, so one within 500 m of a border can count
  for the neighbour.
publisher: Trentino trasporti
theme: mobility/transit/timetables
verified: true
files:
  - url: https://www.trentinotrasporti.it/opendata/google_transit_urbano_tte.zip
    mirror: google_transit_urbano_tte*.zip
    matches: latest
territory: {point: {longitude: longitude, latitude: latitude}, covers: TN}
period: service_date
rows: list
variables:
  fermate: {aggregate: count, type: integer, label: Stops in the timetable, unit: stops, rule: sum}
  partenze: {column: departures, type: integer, label: Departures, unit: departures, rule: sum}
