title: Renewable generating capacity, by source
description: "The kinds of capacity are alternative measures: never add them up."
theme: energy/electricity/capacity
files:
  - url: https://dati.terna.it/api/sitecore/dati/downloadcenter/records?f=xlsx&filterDataset=CapacityRenewableSources&filterYear={year}&filterMonth=12&orderByColumn=Anno&orderByDir=desc&db=dati&pageSize=5000
    years: 2015-2024
dimensions:
  tipo: {column: Tipo capacità, label: Kind of capacity, total: null}
  fonte: {column: Fonti, label: Source, total: null}
variables:
  potenza: {column: Potenza efficiente (MW), label: Efficient power, unit: MW, rule: sum, min: 0}
