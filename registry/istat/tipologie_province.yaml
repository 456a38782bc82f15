title: Urban-rural and border typologies of provinces
description: The European typologies of NUTS 3 areas, in ISTAT's codes, on the day of the download.
frequency: annual
theme: territory/classifications/nuts
files:
  - url: https://situas-servizi.istat.it/publish/reportspooljson?pfun=449&pdata={today}
read: {records: resultset}
territory: {level: provincia, name: DEN_NUTS3}
period: {length: year}
variables:
  urbano_rurale: {column: COD_URBAN_RURAL, type: string, label: Urban-rural typology, rule: none}
  frontiera: {column: COD_BORDER_REGION, type: string, label: Border typology, rule: none}
