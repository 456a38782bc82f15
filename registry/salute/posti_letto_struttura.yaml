title: Hospitals and their beds
description: >-
  Public and accredited private hospitals. One with several sites counts whole in the comune of its
  address. Roma's beds of 2010 are withheld, since three of its hospitals report none.
frequency: annual
theme: health/hospitals/beds
verified: true
files:
  - url: https://www.dati.salute.gov.it/sites/default/files/imported/C_17_dataset_18_0_upFile.csv
    mirror: C_17_dataset_18_*
    matches: latest
territory: {istat: Codice Comune}
period: Anno
rows: complete_list
variables:
  strutture:
    <<: &hospitals {column: Codice struttura, aggregate: distinct, type: integer, rule: sum}
    label: Hospitals
    unit: hospitals
  strutture_acuti:
    <<: *hospitals
    where: {Tipo di Disciplina: ACUTI}
    label: Hospitals with acute care
    unit: hospitals
  posti_letto:
    <<: &beds {column: Totale posti letto, type: integer, unit: beds, rule: sum, min: 0}
    label: Beds
  posti_letto_acuti:
    <<: *beds
    where: {Tipo di Disciplina: [ACUTI, N.D.]}
    label: Beds for acute care
  posti_letto_riabilitazione:
    <<: *beds
    where: {Tipo di Disciplina: [RIABILITAZIONE, N.D.]}
    label: Beds for rehabilitation
  posti_letto_lungodegenza:
    <<: *beds
    where: {Tipo di Disciplina: [LUNGODEGENZA, N.D.]}
    label: Beds for long-term care
checks: {coverage: 100}
