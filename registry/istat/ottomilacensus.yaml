title: "8milaCensus: work at the censuses of 1991, 2001 and 2011"
description: Every census is on the comuni of 2011.
frequency: never
theme: labour/census/history
files:
  - url: https://ottomilacensus.istat.it/fileadmin/download/{part}/confini/confini_{part}.csv
    parts: ["01", "02", "03", "04", "05", "06", "07", "08", "09",
            10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
territory: {istat: Codice comune 2011, geography: 2011-10-09}
period: AnnoCP
where: {Codice comune 2011: {matches: '\d{4,6}'}}
decimal: ","
variables:
  popolazione:
    column: P1
    type: integer
    label: Resident population
    unit: persons
    rule: sum
    min: 0
  attivita_pct:
    <<: &percent {unit: "%", rule: none, min: 0, max: 100}
    column: L3
    label: Activity rate
  occupazione_pct: {<<: *percent, column: L12, label: Employment rate}
  occupazione_giovanile_pct: {<<: *percent, column: L14, label: Youth employment rate}
  disoccupazione_pct: {<<: *percent, column: L8, label: Unemployment rate}
  disoccupazione_giovanile_pct: {<<: *percent, column: L9, label: Youth unemployment rate}
  neet_pct: {<<: *percent, column: L4, label: Young people neither in work nor in study}
