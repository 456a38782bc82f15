title: Land take
description: >-
  Each year's change is since the year before, from 2016. The file's two longer spans, 2006-2012 and
  2012-2015, are not loaded. The stock is given for the latest year only.
publisher: ISPRA and SNPA
licence: CC-BY-4.0
frequency: annual
theme: environment/land/take
verified: true
files:
  - url: https://www.isprambiente.gov.it/it/attivita/suolo-e-territorio/suolo/il-consumo-di-suolo/consumo_di_suolo_estratto_dati_2025_anni_2006_2024.xlsx
    mirror: consumo_di_suolo_estratto_dati_*
    matches: latest
read: {sheet: Comuni*}
territory: {istat: PRO_COM}
variables:
  suolo_consumato:
    <<: &hectares {unit: hectares, rule: sum}
    column: Suolo consumato {year} [ettari]
    label: Land taken
    min: 0
  quota_consumata:
    column: Suolo consumato {year} [%]
    label: Share of the area taken
    unit: "%"
    rule: mean_area
    min: 0
    max: 100
  incremento_netto:
    <<: *hectares
    column: Incremento netto {year-1}-{year} [ettari]
    label: Land taken in the year, less land restored
  incremento_lordo:
    <<: *hectares
    column: Incremento lordo {year-1}-{year} [ettari]
    label: Land taken in the year
  ripristino:
    <<: *hectares
    column: Ripristino {year-1}-{year} [ettari]
    label: Land restored in the year
checks: {coverage: 100}
