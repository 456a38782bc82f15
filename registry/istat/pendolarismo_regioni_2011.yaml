title: Commuters between regions at the 2011 census
description: >-
  By region of residence, without those who commute abroad. A third party's sum of ISTAT's matrix
  of comuni (ivandorte/panel-commuting-istat).
frequency: never
theme: mobility/commuting/flows
verified: true
files:
  - url: https://raw.githubusercontent.com/ivandorte/panel-commuting-istat/3d05a086752b247d83e6bcef239ba614e3a552dc/data/edges.json
    mirror: pendolarismo_2011_regioni.*
territory: {level: regione, istat: reg_o}
period: 2011
rows: complete_list  # Pairs with no commuters are absent.
dimensions:
  destinazione:
    column: reg_d
    label: ISTAT code of the region of work or study
    values: {1: "01", 2: "02", 3: "03", 4: "04", 5: "05", 6: "06", 7: "07", 8: "08", 9: "09"}
    total: totale
    add_total: true
variables:
  pendolari:
    <<: &persons {column: flussi, type: integer, unit: persons, rule: sum, min: 0}
    label: Commuters
  per_lavoro: {<<: *persons, where: {motivo: Lavoro}, label: Commuters to work}
  per_studio: {<<: *persons, where: {motivo: Studio}, label: Commuters to study}
  fuori_regione: {<<: *persons, where: {interno: "false"}, label: Commuters who leave their region}
checks: {coverage: 100}
