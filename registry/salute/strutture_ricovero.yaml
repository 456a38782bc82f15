title: Staff and admissions of public hospitals
description: A hospital with several sites counts in the comune of its seat.
licence: CC-BY-4.0
frequency: annual
theme: health/hospitals/staff
files:
  - url: https://www.dati.salute.gov.it/sites/default/files/2025-01/Strutture_di_ricovero_pubbliche_presenti_nel_territorio_della_ASL.csv
    years: 2022
territory: {name: comune, province: sigla_provincia_struttura}
period: anno
rows: list
decimal: ","
variables:
  personale:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: totale_personale
    label: Staff
  medici: {<<: *persons, label: Doctors}
  infermieri: {<<: *persons, label: Nurses}
  ricoveri: {type: integer, label: Admissions, unit: admissions, rule: sum, min: 0}
  giornate_degenza: {type: integer, label: Days of stay, unit: days, rule: sum, min: 0}
  degenza_media: {ratio: [giornate_degenza, ricoveri], label: Mean length of stay, unit: days}
