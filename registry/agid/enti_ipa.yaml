title: Public bodies in the national index (IPA)
description: Bodies by the comune of their seat, on the day of the download.
publisher: Agenzia per l'Italia Digitale
licence: CC-BY-4.0
frequency: quarterly
theme: public_sector/institutions/seats
files:
  - url: https://indicepa.gov.it/ipa-dati/datastore/dump/d09adf99-dc10-4349-8c53-27b1e5aa97b6?bom=True
territory: {istat: Codice_comune_ISTAT, cadastral: Codice_catastale_comune}
period: {length: year}
rows: complete_list
variables:
  enti:
    column: Codice_IPA
    aggregate: distinct
    type: integer
    label: Public bodies
    unit: bodies
    rule: sum
