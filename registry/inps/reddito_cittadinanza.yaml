title: Households on the citizens' income and pension, July 2020
description: Recipients by comune.
theme: society/welfare/minimum_income
files:
  - url: https://servizi2.inps.it/docallegati/Mig/OpenData/CSV/ID-5773.csv
territory: {istat: codice_istat}
period: 2020-07
variables:
  nuclei_reddito:
    <<: &households {type: integer, unit: households, rule: sum, min: 0}
    column: Nuclei_familiari_percettori_RDC_luglio_2020
    label: On the citizens' income
  nuclei_pensione:
    <<: *households
    column: Nuclei_familiari_percettori_PDC_luglio_2020
    label: On the citizens' pension
  persone:
    column: Individui_coinvolti_luglio_2020
    type: integer
    label: People in those households
    unit: persons
    rule: sum
    min: 0
  importo_medio: {column: Importo_medio_mensile, label: Mean monthly amount, unit: EUR, rule: none}
