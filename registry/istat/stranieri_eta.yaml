title: Foreign residents on 1 January by sex and age
description: Totals by sex, with the minors and the elderly summed from single years of age.
frequency: annual
theme: society/migration/age
files:
  - url: https://demo.istat.it/data/strasa/STRASA_{year}_it_Comuni.zip
    years: 2020-
territory: {istat: Codice comune}
rows: parts
variables:
  maschi:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: Maschi
    where: {Età: 999}
    label: Males
  femmine: {<<: *persons, column: Femmine, where: {Età: 999}, label: Females}
  maschi_minori:
    <<: *persons
    column: Maschi
    label: Males under 18
    where: {Età: {matches: '\d|1[0-7]'}}
  femmine_minori:
    <<: *persons
    column: Femmine
    label: Females under 18
    where: {Età: {matches: '\d|1[0-7]'}}
  maschi_da_65:
    <<: *persons
    column: Maschi
    label: Males aged 65 and over
    where: {Età: {matches: '6[5-9]|[7-9]\d|100'}}
  femmine_da_65:
    <<: *persons
    column: Femmine
    label: Females aged 65 and over
    where: {Età: {matches: '6[5-9]|[7-9]\d|100'}}
