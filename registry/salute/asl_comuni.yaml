title: Local health authority (ASL) of each comune
description: >-
  An authority's code is unique only within the ministry's region code. Roma is divided among three
  authorities, and has no single code or name.
frequency: annual
theme: health/organisation/authorities
verified: true
files:
  - url: http://www.dati.salute.gov.it/imgs/C_17_dataset_3_0_upFile.csv
    mirror: C_17_dataset_3_*
    matches: latest
  - url: https://www.dati.salute.gov.it/sites/default/files/2026-05/ASL_comuni_popolazione_2024.csv
    mirror: ASL_comuni_popolazione_{year}.*
    years: 2024
  - {mirror: "ASL_comuni_popolazione_{year}.*", years: "2020-2023,2025-"}
territory: {istat: CODICE COMUNE}
period: ANNO
rows: parts
decimal: ","
variables:
  numero_asl:
    column: CODICE AZIENDA
    aggregate: distinct
    type: integer
    label: Health authorities that serve the comune
    unit: authorities
    rule: last
  codice_regione_asl:
    {column: CODICE REGIONE, type: string, label: The ministry's region code, rule: last}
  codice_asl:
    <<: &single {type: string, rule: last, where: {CODICE COMUNE: {not: ["058091", "58091"]}}}
    column: CODICE AZIENDA
    label: Code of the health authority
  nome_asl: {<<: *single, column: DENOMINAZIONE AZIENDA, label: Name of the health authority}
  popolazione: {column: TOTALE, type: integer, label: Residents, unit: persons, rule: sum, min: 0}
checks: {coverage: 99}
