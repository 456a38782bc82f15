title: Municipal waste in Emilia-Romagna
description: The years up to 2015 are on the comuni of 2014.
publisher: Arpae Emilia-Romagna
frequency: annual
theme: environment/waste/collection
verified: true
files:
  # Downloaded by hand from https://dati.arpae.it/dataset/rifiuti-urbani-per-comune
  - {mirror: Open-data_PROD_RU_*, matches: latest}
territory: {istat: ISTAT_COD, covers: Emilia-Romagna}
period: anno
variables:
  abitanti: {type: integer, label: Residents, unit: persons, rule: sum}
  rifiuti_urbani: {<<: &kg {unit: kg, rule: sum, min: 0}, column: RU(kg), label: Municipal waste}
  raccolta_differenziata: {<<: *kg, column: RD(kg), label: Separate collection}
  indifferenziato: {<<: *kg, column: RI(kg), label: Unsorted waste}
  quota_differenziata:
    ratio: [raccolta_differenziata, rifiuti_urbani]
    scale: 100
    label: Share collected separately
    unit: "%"
  rifiuti_per_abitante: {ratio: [rifiuti_urbani, abitanti], label: Waste per resident, unit: kg}
checks: {coverage: 100}
