title: Tobacconists
description: >-
  Active licences, from the agency's search form. Only its page of results for one comune, Altino,
  has been loaded in tests.
publisher: Agenzia delle Dogane e dei Monopoli
theme: economy/retail/tobacconists
verified: true
files:
  - url: https://acciseonline8.adm.gov.it/ConsultazioneOnLineTabacchi/ricercaConcessioni/cerca-concessioni.xhtml
    form: {submit: Cerca, each: [regione, provincia]}
    mirror: tabaccherie_*.html
    matches: all
    requests_per_minute: 30
    timeout_s: 300
  # A page saved by hand says nothing about the comuni that were not searched for.
  - mirror: cerca-concessioni_{year}*_altino.html
    years: 2026
    matches: latest
    period: {found_in: file_name, length: month}
    territory: {covers: "069001"}
territory: {name: Comune, province: Prov.}
period: {length: month}
where: {Stato: Attiva}
rows: complete_list
variables:
  tabaccherie:
    <<: &shops {aggregate: count, type: integer, unit: shops, rule: sum}
    label: Tobacconists
  con_distributore:
    <<: *shops
    where: {Distr. Automatico: SI}
    label: Tobacconists with a vending machine
checks: {coverage: 100}
