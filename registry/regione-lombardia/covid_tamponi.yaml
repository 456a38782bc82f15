title: Positive COVID-19 swabs in Lombardia by province and day
description: By the day on which the swab was received. A year's figure is the sum of the days given.
verified: true
files:
  - url: https://services1.arcgis.com/XannvQVnsM1hoZyv/ArcGIS/rest/services/INCR_DATE_PRV_TAMP_RL_v2/FeatureServer/0/query?where=1%3D1&outFields=*&f=pjson
    mirror: INCR_DATE_PRV_TAMP_RL_v2*
    matches: latest
read: {records: features}
territory:
  level: provincia
  name: PROVINCIA
  covers: Lombardia
  corrections:
    - {name: IGNOTA, to: set_aside, reason: Swabs whose province is unknown.}
period: DATA_RICEVIMENTO_TAMPONE
rows: complete_list  # A day with no row leaves the file's running total unchanged.
periods_add_up: true
variables:
  tamponi_positivi:
    {column: NUM_TAMP, type: integer, label: Positive swabs, unit: tests, rule: sum, min: 0}
checks: {coverage: 100}
