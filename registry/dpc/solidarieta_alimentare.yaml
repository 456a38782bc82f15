title: Food-solidarity fund of March 2020
description: The grant to each comune, from the annexes of the draft ordinance of 29 March 2020.
licence: unknown
frequency: never
theme: public_finance/transfers/emergency
verified: true
files:
  # onData's copy of the file linked from
  # http://www.anci.it/lordinanza-della-protezione-civile-per-gli-aiuti-alle-famiglie-e-il-dpc-per-lanticipo-del-fsc/
  - url: https://raw.githubusercontent.com/ondata/covid19italia/21dfc0fd4f42f1fa5ed742bb1e0ae6bacacdca26/risorseSolidarietaAlimentare/rawdata/_contributi.pdf
    mirror: solidarieta_alimentare_contributi*.pdf
read:
  # The ministry's code ends in the last seven digits of the electoral one. Long names touch the
  # region before them and the population after them.
  pattern: >-
    \d{3}(?P<codice>\d{7}) ?\d{18} ?(NORD(-RSS)?|CENTRO|SUD E ISOLE) ?(?P<regione>VALLE
    D'AOSTA|TRENTINO ALTO ADIGE|FRIULI VENEZIA GIULIA|EMILIA.ROMAGNA|[A-Z]+) ?(?P<comune>\D+?)
    ?(?P<popolazione>[\d.]+) \S+ \S+ (?P<contributo>[\d.]+,\d\d)
  ignore: ^(?!\d{10})
territory:
  electoral: codice
  name: comune
  region: regione
period: 2020
decimal: ","
variables:
  contributo: {label: Grant, unit: EUR, rule: sum, min: 0, completeness: 100}
  popolazione: {type: integer, label: Residents on 31 December 2018, unit: persons, rule: sum}
  contributo_per_abitante: {ratio: [contributo, popolazione], label: Grant per resident, unit: EUR}
checks: {coverage: 100}
