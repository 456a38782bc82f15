title: Legal population at the 2001 census
description: Residents on 21 October 2001, on the comuni of that day.
frequency: never
theme: society/population/census
verified: true
files:
  # ISTAT ships this list inside its archive of census boundaries. This is a public copy.
  - url: https://raw.githubusercontent.com/MaxDragonheart/istatcelldata/bbf7651363ccd8d6f841d185f67292524d59d809/demo_data/download/census_2001/administrative_boundaries/Limiti2001/Limiti2001/ElencoUnitaAmministrative2001.xls
    mirror: ElencoUnitaAmministrative2001.*
    years: 2001
read: {sheet: Comuni2001}
territory:
  level: comune
  istat: PRO_COM_T
  geography: 2001-10-21
period: 2001
variables:
  popolazione:
    column: POP_2001
    type: integer
    label: Legal population
    unit: persons
    rule: sum
    min: 1
    completeness: 100
    weight: {of: population, day: 10-21, precedence: 1}
checks: {coverage: 100}
