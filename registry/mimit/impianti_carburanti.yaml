title: Fuel stations
description: Active stations. A month's figure is that of its latest daily list.
frequency: daily
theme: mobility/roads/fuel
verified: true
files:
  - url: https://www.mimit.gov.it/images/exportCSV/anagrafica_impianti_attivi.csv
  - {mirror: "anagrafica_impianti_attivi_{year}*", years: 2015-, matches: latest}
read: {spill: Nome Impianto}
territory:
  name: Comune
  province: Provincia
period: {found_in: title, length: month}
rows: complete_list
variables:
  impianti:
    <<: &stations {aggregate: count, type: integer, unit: stations, rule: sum}
    label: Fuel stations
  impianti_autostradali:
    <<: *stations
    where: {Tipo Impianto: Autostradale}
    label: Fuel stations on motorways
checks: {coverage: 100}
