title: New cars registered, by fuel
description: First registrations, by the owner's comune.
licence: CC-BY-4.0
theme: mobility/vehicles/registrations
files:
  - url: http://lod.aci.it/sites/default/files/statistiche_prime_iscrizioni_2024.csv
    years: 2024
territory: {name: enteTerritoriale, province: provincia}
where: {tipoEnteTerritoriale: Comune}
rows: complete_list
dimensions:
  alimentazione: {label: Fuel, total: totale, add_total: true}
variables:
  iscrizioni:
    column: primeIscrizioni
    type: integer
    label: New cars registered
    unit: cars
    rule: sum
    min: 0
