title: Hospitals of the emergency network
description: Emergency rooms (PS) and emergency departments of the first and second level (DEA).
licence: unknown
frequency: annual
theme: health/hospitals/emergency
files:
  - url: https://www.salute.gov.it/new/sites/default/files/2026-02/Strutture_Emergenza_2025.xlsx
    years: 2025
read: {sheet: Strutture_Emergenza_2025}
territory: {name: Comune}
period: Anno
rows: complete_list
variables:
  pronto_soccorso:
    where: {Livello Emergenza: PS}
    aggregate: count
    type: integer
    label: With an emergency room only
    unit: sites
    rule: sum
  dea_1:
    where: {Livello Emergenza: DEA1}
    aggregate: count
    type: integer
    label: With a first-level department
    unit: sites
    rule: sum
  dea_2:
    where: {Livello Emergenza: DEA2}
    aggregate: count
    type: integer
    label: With a second-level department
    unit: sites
    rule: sum
