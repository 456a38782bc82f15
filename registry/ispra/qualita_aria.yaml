title: Air quality at monitoring stations
description: The plain mean of the yearly means of a comune's stations. About 400 comuni have one.
frequency: annual
theme: environment/air/quality
files:
  - url: https://www.isprambiente.gov.it/files2024/attivita/aria/2024-01-09-2001_2022-no2-_statistiche.csv
    dimensions: {inquinante: {value: no2}}
  - url: https://www.isprambiente.gov.it/files2024/attivita/aria/2024-01-09_2002_2022_pm10__statistiche.csv
    dimensions: {inquinante: {value: pm10}}
  - url: https://www.isprambiente.gov.it/files2024/attivita/aria/2024-01-09_2004_2022_pm25__statistiche.csv
    dimensions: {inquinante: {value: pm25}}
territory: {istat: id_comune, name: Comune, province: Provincia}
period: yy
rows: parts
dimensions:
  inquinante: {label: Pollutant, total: null}
variables:
  concentrazione:
    column: media_yy
    label: Yearly mean concentration
    unit: µg/m³
    rule: none
    aggregate: mean
  stazioni:
    column: station_eu_code
    aggregate: distinct
    type: integer
    label: Stations
    unit: stations
    rule: sum
checks: {coverage: 0.1}
