title: Family doctors, prescriptions and home care
description: Summed over the local health authorities (ASL) of each region.
licence: CC-BY-4.0
frequency: annual
theme: health/primary_care/services
files:
  - url: https://www.dati.salute.gov.it/sites/default/files/2024-05/Strutture_e_attivit%C3%A0_ASL.csv
    years: 2022
territory: {level: regione, name: Regione}
period: Anno di Riferimento
rows: parts
variables:
  medici:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Totale medici
    label: General practitioners
  pediatri: {<<: *persons, column: Totale pediatri, label: Family paediatricians}
  residenti: {<<: *persons, column: Totale Residenti, label: Residents}
  ricette:
    column: Numero ricette di specialità medicinali e galenici
    type: integer
    label: Prescriptions
    unit: prescriptions
    rule: sum
    min: 0
  assistenza_domiciliare:
    column: Assistenza Domiciliare Integrata Casi Trattati
    type: integer
    label: Cases of integrated home care
    unit: cases
    rule: sum
    min: 0
  residenti_per_medico:
    ratio: [residenti, medici]
    label: Residents per general practitioner
    unit: persons
