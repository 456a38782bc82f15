# One row per funded application, counted as it stands on the day of the download.
publisher: Dipartimento per la trasformazione digitale
licence: CC-BY-4.0
frequency: daily
theme: digital/public_administration/grants
territory: {istat: cod_comune, name: comune, province: provincia}
period: {length: year}
rows: complete_list
dimensions:
  stato:
    column: stato_candidatura
    label: The publisher's status code
    total: totale
    add_total: true
variables:
  candidature: {aggregate: count, type: integer, label: Applications, unit: applications, rule: sum}
  importo: {column: importo_finanziamento, label: Funding, unit: EUR, rule: sum, min: 0}
