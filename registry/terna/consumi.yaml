title: Electricity used, by sector
description: Yearly consumption of each province.
theme: energy/electricity/consumption
files:
  - url: https://dati.terna.it/api/sitecore/dati/downloadcenter/records?f=xlsx&filterDataset=ElectricalEnergy&filterYear={year}&filterMonth=12&orderByColumn=Anno&orderByDir=desc&db=dati&pageSize=500000
    years: 2015-2024
dimensions:
  settore: {label: Sector, total: totale, add_total: true}
variables:
  consumo: {column: Consumo (GWh), label: Electricity used, unit: GWh, rule: sum, min: 0}
