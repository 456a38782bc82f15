title: PA digitale 2026, measure 1.1 (digital infrastructure)
description: >-
  Funded applications by the comune of the public body's seat, as they stand on the day of the
  download. The total includes every status.
publisher: Dipartimento per la trasformazione digitale
licence: CC-BY-4.0
frequency: daily
theme: digital/public_administration/grants
verified: true
files:
  - url: https://raw.githubusercontent.com/teamdigitale/padigitale2026-opendata/main/data/candidature_finanziate_11.json
territory: {istat: cod_comune, name: comune, province: provincia}
period: {length: year}
rows: complete_list
dimensions:
  stato:
    column: stato_candidatura
    label: The publisher's status code (A, E or R)
    total: totale
    add_total: true
variables:
  candidature: {aggregate: count, type: integer, label: Applications, unit: applications, rule: sum}
  importo: {column: importo_finanziamento, label: Funding, unit: EUR, rule: sum, min: 0}
