title: Seismic zone and ground acceleration in Sicilia
description: Zones run from 1, the most dangerous, to 4. The file is undated, of 2021 or later.
theme: environment/risk/seismic
verified: true
files:
  # Downloaded by hand from https://dati.regione.sicilia.it/catalogo/78fe53fc-6cbb-4811-8a9e-aa31923a03f2
  - {mirror: classificazione_sismica*, matches: latest}
territory: {istat: PRO_COM_T, covers: Sicilia}
period: {length: year}
decimal: ","
variables:
  zona_sismica:
    <<: &zone {type: string, rule: last, allowed: [1, 2, 3, 4]}
    column: Nuova Classificazione sismica
    label: Seismic zone
  zona_sismica_2003:
    <<: *zone
    column: Classificazione ex DGR 408-2003
    label: Seismic zone under the resolution of 2003
  accelerazione: {column: ag, label: Peak ground acceleration, unit: g, rule: last, min: 0, max: 1}
checks: {coverage: 100}
