kind: foundation
title: Provinces at the 2001 census
frequency: never
theme: reference/territories
verified: true
date: 2001-10-21
files:
  - url: https://raw.githubusercontent.com/MaxDragonheart/istatcelldata/bbf7651363ccd8d6f841d185f67292524d59d809/demo_data/download/census_2001/administrative_boundaries/Limiti2001/Limiti2001/ElencoUnitaAmministrative2001.xls
    mirror: ElencoUnitaAmministrative2001*
    matches: latest
tables:
  provinces:
    columns:
      province: COD_PROV
      province_name: DEN_PROV
      uts: COD_PROV
      plate: SIGLA
      region: COD_REG
      region_name: DEN_REG
