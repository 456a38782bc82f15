title: COVID-19 cases by province
description: Running totals. Cases not assigned to a province are set aside.
frequency: daily
theme: health/epidemics/covid
verified: true
files:
  - url: https://raw.githubusercontent.com/pcm-dpc/COVID-19/master/dati-province/dpc-covid19-ita-province.csv
    mirror: dpc-covid19-ita-province*.csv
    matches: all
  - mirror: dpc-covid19-ita-scheda-province-{year}*.pdf
    years: 2020
    matches: all
    read: {columns: [denominazione_provincia, totale_casi]}
    period: {found_in: file_name, pattern: '(\d{8})'}
    decimal: ","
    territory:
      istat: null
      corrections:
        - name: [altro/in fase di verifica, altro/in fase di aggiornamento]
          to: set_aside
          reason: Cases not yet assigned to a province.
        - {name: Totale, to: ignored, reason: The subtotal of a region's block.}
territory:
  level: provincia
  istat: codice_provincia
  name: denominazione_provincia
  corrections:
    - name: [In fase di definizione/aggiornamento, Fuori Regione / Provincia Autonoma]
      to: set_aside
      reason: Cases with no province, or of people from another region.
period: {column: data, length: day}
variables:
  casi:
    column: totale_casi
    type: integer
    label: Cases since the start
    unit: persons
    rule: sum
    min: 0
checks: {coverage: 100}
