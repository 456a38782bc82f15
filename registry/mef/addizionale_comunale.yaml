title: Municipal surcharge on income tax
description: >-
  The rate on the lowest band that is not exempt; for most comuni it is the only rate. A comune with
  no resolution in the file is empty, and so is the threshold where exemptions depend on more than
  income.
theme: public_finance/local_taxes/income
verified: true
files:
  # Downloaded by hand from
  # https://www1.finanze.gov.it/finanze2/dipartimentopolitichefiscali/fiscalitalocale/nuova_addcomirpef/download/tabella.htm
  - &file
    id: senza_esenzione
    mirror: Add_comunale_irpef{year}.*
    years: 2015-
    where: {FASCIA: {matches: (?!Esenzione).*}}
  - <<: *file
    id: con_esenzione  # The first band is then the exempt one.
    where: {FASCIA: {matches: Esenzione.*}}
    variables: {aliquota: {column: ALIQUOTA_2}}
territory: {cadastral: CODICE_CATASTALE}
decimal: ","
variables:
  aliquota:
    values: {"0*": null}
    label: Rate on the lowest taxed band
    unit: "%"
    rule: mean
    min: 0
    max: 2
  aliquota_unica:
    column: FLAG_NUOVA
    type: boolean
    where: {FLAG_NUOVA: [1, 2, 3, 4, 5, 6]}
    values: {1: true, 2: true, 3: false, 4: false, 5: true, 6: false}
    label: One rate for all taxed incomes
    rule: last
  soglia_esenzione:
    column: IMPORTO_ESENTE
    where: {FLAG_NUOVA: [1, 2, 3, 4]}
    label: Income up to which nothing is due
    unit: EUR
    rule: last
    min: 0
checks: {coverage: 99}
