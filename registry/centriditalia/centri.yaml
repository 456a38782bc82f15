title: Reception centres for migrants (CAS, CPA, hotspots)
description: Places and guests on each survey date.
files:
  - url: https://migrantidb.s3.eu-central-1.amazonaws.com/opendata/centri_cas_cpa_hotspot_v2026.csv
period: rilevazione_data
variables:
  centri:
    column: centro_id
    aggregate: distinct
    type: integer
    label: Centres
    unit: centres
    rule: sum
  posti: {column: capienza, label: Capacity, unit: places, rule: sum, min: 0}
  presenze: {column: presenze_giornaliere, label: Guests, unit: persons, rule: sum, min: 0}
  occupazione_pct: {ratio: [presenze, posti], scale: 100, label: Share of places taken, unit: "%"}
