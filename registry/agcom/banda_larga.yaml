title: Fibre coverage of households (Broadband Map)
description: >-
  Households are AGCOM's estimate. A blank count of households reached stays empty: the file has
  zeros too.
publisher: AGCOM
licence: CC-BY-4.0
frequency: quarterly
theme: infrastructure/telecoms/broadband
verified: true
files:
  # Each quarter has an address of its own.
  - url: https://geo.agcom.it/arcgis/sharing/rest/content/items/ceddc94230524fd688eaba5dc5af2bbf/data
    years: 2025
    period: 2025-Q1
    optional: true
  - url: https://geo.agcom.it/arcgis/sharing/rest/content/items/26857a93bc794ffea313ac956ecd99c0/data
    years: 2025
    period: 2025-Q2
    optional: true
  - url: https://geo.agcom.it/arcgis/sharing/rest/content/items/6c0b48a9a06c44059656b987d85acb63/data
    years: 2025
    period: 2025-Q4
    optional: true
    read:  # Only the order of this edition's 19 columns is known.
      header: 1
      columns:
        [regione, provincia, comune, pro_com, c5, c6, c7, c8, c9, c10, c11, c12, c13,
         Famiglie Residenti (calcolato), Famiglie raggiunte FTTH (calcolato), c16, c17, c18, c19]
  - {mirror: "Reportistica_{yy}????_Comuni.*", years: 2022-, matches: all, optional: true}
territory: {istat: pro_com}
period: {found_in: file_name, pattern: '_(\d{6})_', format: "%y%m%d", length: quarter}
variables:
  famiglie:
    <<: &households {type: integer, unit: households, rule: sum, min: 0}
    column: Famiglie Residenti (calcolato)
    label: Households
  famiglie_ftth:
    <<: *households
    column: Famiglie raggiunte FTTH (calcolato)
    label: Households reached by fibre to the home
  copertura_ftth:
    ratio: [famiglie_ftth, famiglie]
    scale: 100
    label: Share of households reached by fibre to the home
    unit: "%"
checks: {coverage: 99}
