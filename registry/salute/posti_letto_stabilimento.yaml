title: Hospital beds by site, from 2020
description: Each site of a hospital counts in its own comune.
frequency: annual
theme: health/hospitals/beds
files:
  - url: https://www.dati.salute.gov.it/sites/default/files/imported/C_17_dataset_115_0_upFile.csv
    years: 2020
  - url: https://www.dati.salute.gov.it/sites/default/files/imported/C_17_dataset_153_0_upFile.csv
    years: 2021
  - url: https://www.dati.salute.gov.it/sites/default/files/2024-12/Posti%20letto%20per%20stabilimento%20ospedaliero%20e%20disciplina_2022.csv
    years: 2022
  - url: https://www.dati.salute.gov.it/sites/default/files/2025-07/Posti%20letto%20per%20stabilimento%20ospedaliero%20e%20disciplina_2023_0.csv
    years: 2023
territory: {istat: Codice Comune}
period: Anno
rows: complete_list
decimal: ","
variables:
  posti_letto:
    <<: &beds {type: integer, unit: beds, rule: sum, min: 0}
    column: Totale posti letto
    label: Beds
  degenza_ordinaria: {<<: *beds, column: Posti letto degenza ordinaria, label: For ordinary stays}
  day_hospital: {<<: *beds, column: Posti letto Day Hospital, label: For day hospital}
  day_surgery: {<<: *beds, column: Posti letto Day Surgery, label: For day surgery}
