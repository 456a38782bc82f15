title: Legal population at the 2021 census
description: Residents on 31 December 2021, on the comuni of that day.
frequency: never
theme: society/population/census
verified: true
files:
  # ISTAT ships this list inside its archive of census boundaries. This is a public copy.
  - url: https://raw.githubusercontent.com/MaxDragonheart/istatcelldata/bbf7651363ccd8d6f841d185f67292524d59d809/demo_data/download/census_2021/administrative_boundaries/Limiti2021/ElencoUnitaAmministrative2021.xlsx
    mirror: ElencoUnitaAmministrative2021.*
    years: 2021
read: {sheet: Comuni2021}
territory:
  level: comune
  istat: PRO_COM_T
  geography: 2021-12-31
period: 2021
variables:
  popolazione:
    column: POP21
    type: integer
    label: Legal population
    unit: persons
    rule: sum
    min: 1
    completeness: 100
    weight: {of: population, day: 12-31, precedence: 1}
  famiglie: {column: FAM21, type: integer, label: Households, unit: households, rule: sum, min: 1}
  superficie_kmq:
    column: SUPERFICIE
    label: Area
    unit: km²
    rule: sum
    min: 0.1
    completeness: 100
    weight: {of: area, day: 12-31, precedence: 1}
checks: {coverage: 100}
