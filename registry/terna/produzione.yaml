title: Electricity generated, by source
description: "The kinds of production are alternative measures: never add them up."
theme: energy/electricity/generation
files:
  - url: https://dati.terna.it/api/sitecore/dati/downloadcenter/records?f=xlsx&filterDataset=ElectricityBySource&filterYear={year}&filterMonth=12&orderByColumn=Anno&orderByDir=desc&db=dati&pageSize=5000
    years: 2015-2024
dimensions:
  tipo: {column: Tipo produzione, label: Kind of production, total: null}
  fonte: {label: Source, total: null}
variables:
  produzione: {column: Produzione (GWh), label: Electricity generated, unit: GWh, rule: sum, min: 0}
