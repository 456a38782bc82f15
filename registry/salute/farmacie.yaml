title: Pharmacies
description: Those open on the day of the list.
frequency: daily
theme: health/pharmacies/pharmacies
files:
  - url: https://www.dati.salute.gov.it/page-data/index/page-data.json
    link: FRM_FARMA_5_*.csv
    mirror: FRM_FARMA_5_*
    matches: latest
territory: {istat: cod_comune}
period: {found_in: file_name, pattern: '(\d{8})', length: month}
where: {data_fine_validita: ["-", ""]}
rows: complete_list
variables:
  farmacie:
    column: cod_farmacia
    aggregate: distinct
    type: integer
    label: Pharmacies
    unit: pharmacies
    rule: sum
checks: {coverage: 100}
