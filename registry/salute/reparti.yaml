title: Discharges from public hospitals, by discipline
description: The activity of wards, in the comune of their hospital.
licence: CC-BY-4.0
frequency: annual
theme: health/hospitals/wards
files:
  - url: https://www.dati.salute.gov.it/sites/default/files/2024-05/Dati_di_anagrafe_e_di_attivit%C3%A0_delle_Strutture_di_Ricovero_Pubbliche_ed_equiparate.csv
    years: 2022
territory: {name: comune, province: sigla_provincia}
period: anno
rows: list
decimal: ","
dimensions:
  disciplina: {label: Discipline, total: null}
variables:
  dimessi:
    column: num_dimessi
    type: integer
    label: Discharges
    unit: discharges
    rule: sum
    min: 0
  giornate_degenza: {type: integer, label: Days of stay, unit: days, rule: sum, min: 0}
  posti_letto:
    column: posti_letto_degenza_ordinaria
    label: Beds for ordinary stays
    unit: beds
    rule: sum
    min: 0
