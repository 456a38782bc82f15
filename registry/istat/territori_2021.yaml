kind: foundation
title: Comuni at the 2021 census, with NUTS 2021
frequency: never
theme: reference/territories
verified: true
extends: _territori_elenco
date: 2021-12-31
files:
  - url: https://raw.githubusercontent.com/MaxDragonheart/istatcelldata/bbf7651363ccd8d6f841d185f67292524d59d809/demo_data/download/census_2021/administrative_boundaries/Limiti2021/ElencoUnitaAmministrative2021.xlsx
    mirror: ElencoUnitaAmministrative2021*
    matches: latest
