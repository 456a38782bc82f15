title: Cohesion-policy projects in Campania
description: >-
  Only projects that lie in one comune, over all programming cycles, on the day of the download.
publisher: Dipartimento per le politiche di coesione
licence: CC-BY-4.0
frequency: quarterly
theme: public_finance/investment/cohesion
files:
  - url: https://opencoesione.gov.it/it/opendata/regioni/progetti_esteso_CAM.zip
territory: {istat: COD_COMUNE, covers: Campania}
period: {length: year}
where: {COD_COMUNE: {matches: '\d+(?<!000)'}}
rows: complete_list
variables:
  progetti: {aggregate: count, type: integer, label: Projects, unit: projects, rule: sum}
  finanziamento: {column: FINANZ_TOTALE_PUBBLICO, label: Public funding, unit: EUR, rule: sum}
  pagamenti: {column: TOT_PAGAMENTI, label: Payments, unit: EUR, rule: sum}
  pagamenti_pct:
    ratio: [pagamenti, finanziamento]
    scale: 100
    label: Share of the funding paid
    unit: "%"
