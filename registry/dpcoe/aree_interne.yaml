title: Inner areas (Aree interne) of 2020, with travel time to the pole
description: >-
  Classes run from A, a pole of services, to F, the most remote; D, E and F are the inner areas. A
  pole's own time is 0. A pole's code is that of 30 September 2020.
publisher: Dipartimento per le politiche di coesione
theme: territory/classifications/inner_areas
verified: true
files:
  - mirror: mappa-ai-2020-elenco-classificazione-comuni*
territory: {istat: PROCOM_T, geography: 2020-09-30}
period: 2020
variables:
  classe:
    column: MAPPA AI 2020 COD_AI_2020
    type: string
    label: Class
    rule: last
    allowed: [A, B, C, D, E, F]
    completeness: 100
  minuti_al_polo:
    column: MAPPA AI 2020 MEDIA tempi di percorrenza (arrotondata alla prima cifra ddcimale)
    label: Mean driving time to the nearest pole
    unit: minutes
    rule: mean
    min: 0
    completeness: 100
  codice_polo:
    column: MAPPA AI 2020 Codice PROCOM_N del COMUNE di destinazione prevalente
    type: string
    digits: 6
    label: ISTAT code of the nearest pole
    rule: last
  nome_polo:
    column: MAPPA AI 2020 Denominazione del COMUNE di destinazione prevalente
    type: string
    label: Name of the nearest pole
    rule: last
  popolazione:
    column: Popolazione residente censimento 2020
    type: integer
    label: Residents at the census of 2020
    unit: persons
    rule: sum
checks: {coverage: 100}
