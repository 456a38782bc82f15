kind: foundation
title: Comuni and provinces at the 1991 census
frequency: never
theme: reference/territories
verified: true
date: 1991-10-20
files:
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/f2b4fe00370371e218afd8b6cb894977c11db087/Referendum%202%20giugno%201946/Limiti1991_g/ElencoUnitaAmministrative1991.xls
    mirror: ElencoUnitaAmministrative1991*
    matches: latest
tables:
  roster:
    columns: {code: PRO_COM_T, name: COMUNE, region: COD_REG}
  provinces:
    columns:
      province: COD_PROV
      province_name: DEN_PROV
      plate: SIGLA
      region: COD_REG
      region_name: DEN_REG
