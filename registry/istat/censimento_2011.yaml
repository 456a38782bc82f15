title: Legal population at the 2011 census
description: >-
  Residents on 9 October 2011, from ISTAT's list of comuni of 22 February 2014, which gives them
  on the comuni of that day.
publisher: ISTAT
licence: CC-BY-4.0
frequency: never
theme: society/population/census
active: true
verified: true
files:
  # ISTAT replaces its list. This is a public copy of the 2014 edition.
  - url: https://raw.githubusercontent.com/gianbalex/ISTAT-CSV-Parser-and-MySQL-Exporter/e08580de759cfffdf645a9ac56758c20020acebe/csv/comuni.csv
    mirror: elenco_comuni_italiani_2014-02-22.*
    years: 2011
    territory: {geography: 2014-02-22}
territory:
  level: comune
  istat: Codice Istat del Comune (formato alfanumerico)
period: 2011
variables:
  popolazione:
    column: Popolazione legale 2011 (09/10/2011)
    type: integer
    label: Legal population
    unit: persons
    rule: sum
    min: 1
    completeness: 100
    weight: {of: population, day: 10-09, precedence: 1}
checks: {coverage: 100}
