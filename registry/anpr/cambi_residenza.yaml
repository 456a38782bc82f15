title: Changes of residence, by region of arrival and of departure
description: Summed over the months of each year, so the latest year is partial.
theme: society/migration/moves
files:
  - url: https://raw.githubusercontent.com/italia/anpr-opendata/main/data/cambi_residenza.csv
territory: {level: regione, istat: COD_ISTAT_REGIONE_DI_ARRIVO}
period: ANNO
rows: parts
dimensions:
  partenza: {column: PARTENZA, label: Where from, total: null}
variables:
  cambi:
    column: TOTALE
    type: integer
    label: Changes of residence
    unit: changes
    rule: sum
    min: 0
