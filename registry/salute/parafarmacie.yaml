title: Parapharmacies
description: >-
  Shops licensed to sell medicines that need no prescription. The figures of 2023 come from a third
  party's copy of the ministry's list.
frequency: daily
theme: health/pharmacies/parapharmacies
verified: true
files:
  - url: https://www.dati.salute.gov.it/page-data/index/page-data.json
    link: FRM_PFARMA_7_*.csv
    mirror: FRM_PFARMA_7_*
    matches: latest
    period: {found_in: file_name, pattern: '(\d{8})', length: month}
    where: {data_fine_validita: ["-", ""]}
    territory: {istat: codice_comune}
    variables: {parafarmacie: {column: codice_identificativo_sito}}
  - {mirror: "parafarmacie_{year}.*", years: 2023-}
territory: {istat: CODICECOMUNEISTAT}
rows: complete_list
variables:
  parafarmacie:
    column: CODICEIDENTIFICATIVOSITO
    aggregate: distinct
    type: integer
    label: Parapharmacies
    unit: shops
    rule: sum
checks: {coverage: 100}
