title: Streets and their entrances
description: >-
  From the national archive of streets and house numbers. Deliver the regions' STRAD archives
  together by hand: the codes of most regions in the address are not known.
publisher: Agenzia delle Entrate and ISTAT
theme: infrastructure/addresses/streets
files:
  - mirror: strad*
    matches: all
territory: {istat: CODICE_ISTAT}
period: {length: year}
rows: parts
variables:
  strade:
    column: PROGRESSIVO_NAZIONALE
    aggregate: distinct
    type: integer
    label: Streets
    unit: streets
    rule: sum
  accessi:
    column: TOTALE_ACCESSI
    type: integer
    label: Entrances
    unit: entrances
    rule: sum
    min: 0
