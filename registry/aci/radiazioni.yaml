title: Cars scrapped, by Euro class
description: Cars struck off the register for demolition.
theme: mobility/vehicles/scrapping
files:
  - url: http://lod.aci.it/sites/default/files/statistiche_radiazioni_{year}.csv
    years: 2024-
territory: {name: enteTerritoriale, province: provincia}
where: {tipoEnteTerritoriale: Comune}
rows: complete_list
dimensions:
  classe_euro: {column: classeEuro, label: Emission class, total: totale, add_total: true}
variables:
  demolizioni: {type: integer, label: Cars scrapped, unit: cars, rule: sum, min: 0}
