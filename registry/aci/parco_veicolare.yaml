title: Registered vehicles by category
description: The fleet in the public register of motor vehicles.
theme: mobility/vehicles/fleet
files:
  - url: https://aci.gov.it//app/uploads/2025/11/Autoritratto-2024-OD.zip
    years: 2024
read: {sheet: 45_Comune_categoria, fill_down: Provincia}
territory: {name: Comune, province: Provincia}
variables:
  veicoli:
    <<: &vehicles {type: integer, unit: vehicles, rule: sum, min: 0}
    column: Totale
    label: All vehicles
  autovetture: {<<: *vehicles, column: AUTOVETTURE, label: Cars}
  motocicli: {<<: *vehicles, column: MOTOCICLI, label: Motorcycles}
  autobus: {<<: *vehicles, column: AUTOBUS, label: Buses}
  autocarri: {<<: *vehicles, column: AUTOCARRI TRASPORTO MERCI, label: Goods lorries}
