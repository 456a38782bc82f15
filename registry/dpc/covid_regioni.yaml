title: COVID-19 patients, deaths and tests by region
description: >-
  Patients are those of the day; the other figures are running totals. Tested on a daily bulletin in
  PDF.
frequency: daily
theme: health/epidemics/covid
verified: true
files:
  - url: https://raw.githubusercontent.com/pcm-dpc/COVID-19/master/dati-regioni/dpc-covid19-ita-regioni.csv
    mirror: dpc-covid19-ita-regioni*.csv
    matches: all
  - mirror: dpc-covid19-ita-scheda-regioni-{year}*.pdf
    years: 2020
    matches: all
    period: {found_in: file_name, pattern: '(\d{8})'}
    decimal: ","
territory: {level: regione, name: [denominazione_regione, Regione]}
period: {column: data, length: day}
variables:
  ricoverati:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Ricoverati con sintomi
    label: In hospital with symptoms
  terapia_intensiva: {<<: *persons, label: In intensive care}
  isolamento_domiciliare: {<<: *persons, label: Isolated at home}
  positivi:
    <<: *persons
    column: [totale_positivi, Totale attualmente positivi]
    label: Currently positive
  dimessi_guariti: {<<: *persons, label: Discharged or recovered}
  deceduti: {<<: *persons, label: Deaths}
  casi: {<<: *persons, column: [totale_casi, CASI TOTALI], label: Cases}
  tamponi: {<<: *persons, label: Swabs, unit: tests}
checks: {coverage: 100}
