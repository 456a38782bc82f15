title: Residents by country of citizenship
description: One row for each citizenship that a comune has.
frequency: annual
theme: society/migration/citizenship
files:
  - url: https://demo.istat.it/data/rcs/Dati_RCS_cittadinanza_2025.zip
    years: 2025
territory: {istat: Codice Istat}
period: Anno
where: {Codice Istat: {matches: '\d{4,6}'}}
dimensions:
  cittadinanza: {column: Stato di cittadinanza, label: Country of citizenship, total: null}
variables:
  residenti:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Totale
    label: Residents
  maschi: {<<: *persons, column: Maschi, label: Males}
  femmine: {<<: *persons, column: Femmine, label: Females}
