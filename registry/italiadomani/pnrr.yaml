title: Projects of the recovery plan (PNRR) located in each comune
description: >-
  A project counts in every comune that it touches, so the counts do not add up. Projects with no
  comune are set aside.
publisher: Presidenza del Consiglio dei Ministri (Italia Domani)
licence: CC-BY-4.0
frequency: quarterly
theme: public_finance/investment/pnrr
files:
  - url: https://www.italiadomani.gov.it/content/dam/sogei-ng/opendata/PNRR_Localizzazione.csv
territory: {istat: Comune, istat_province: Provincia}
period: {length: year}
where: {Comune: {matches: '0*[1-9]\d*'}}
rows: complete_list
variables:
  progetti:
    column: CUP
    aggregate: distinct
    type: integer
    label: Projects (distinct CUP codes)
    unit: projects
    rule: none
