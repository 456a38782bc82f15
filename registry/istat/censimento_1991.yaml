title: Legal population at the 1991 census
description: Residents on 20 October 1991, on the comuni of that day.
frequency: never
theme: society/population/census
verified: true
files:
  # ISTAT ships this list inside its archive of census boundaries. This is a public copy.
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/f2b4fe00370371e218afd8b6cb894977c11db087/Referendum%202%20giugno%201946/Limiti1991_g/ElencoUnitaAmministrative1991.xls
    mirror: ElencoUnitaAmministrative1991.*
    years: 1991
read: {sheet: Comuni1991}
territory:
  level: comune
  istat: PRO_COM_T
  geography: 1991-10-20
period: 1991
variables:
  popolazione:
    column: POP_1991
    type: integer
    label: Legal population
    unit: persons
    rule: sum
    min: 1
    completeness: 100
    weight: {of: population, day: 10-20, precedence: 1}
checks: {coverage: 100}
