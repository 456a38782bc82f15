title: Cost of waste services per resident
description: Where a row covers several comuni, its figures are marked as grouped.
frequency: annual
theme: environment/waste/costs
files:
  - url: https://www.catasto-rifiuti.isprambiente.it/costi/getCostiComunaleproc.csv.php?costicomuneproc&aa={year}&regid=1&regid2=Italia&reg1=Italia&p=1
    years: 2020-2024
territory: {istat: IstatComune}
grouped: {Numero di comuni: {not: 1}}
variables:
  costo_totale: {column: CTOTab, label: Total cost, unit: EUR per resident, rule: mean}
  raccolta_indifferenziata:
    column: CRTab
    label: Collection of unsorted waste
    unit: EUR per resident
    rule: mean
  smaltimento: {column: CTSab, label: Treatment and disposal, unit: EUR per resident, rule: mean}
  raccolta_differenziata:
    column: CRDab
    label: Separate collection
    unit: EUR per resident
    rule: mean
  spazzamento: {column: CSLab, label: Street cleaning, unit: EUR per resident, rule: mean}
checks: {coverage: 50}
