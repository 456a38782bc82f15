title: Facilities of the reception and integration system (SAI)
description: Places and guests on each survey date, by the comune of the facility.
files:
  - url: https://migrantidb.s3.eu-central-1.amazonaws.com/opendata/sai_struttura_v2026.csv
period: data_rilevazione
variables:
  strutture:
    column: sai_struttura_id
    aggregate: distinct
    type: integer
    label: Facilities
    unit: facilities
    rule: sum
  posti: {column: capienza, label: Capacity, unit: places, rule: sum, min: 0}
  presenze: {column: presenze_giornaliere, label: Guests, unit: persons, rule: sum, min: 0}
