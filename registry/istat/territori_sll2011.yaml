kind: foundation
title: Comuni of each local labour system of 2011
frequency: never
theme: reference/territories
verified: true
date: 2011-10-09
files:
  - url: https://raw.githubusercontent.com/aborruso/centroidiurbanfabric/00500f1d56c50b74581d748cdeaefb4966e16784/data/ElencoUnitaAmministrative2011.xls
    mirror: ElencoUnitaAmministrative2011*
    matches: latest
tables:
  sll2011:
    columns: {code: PRO_COM_T, sll: COD_SLL _2011, sll_name: DEN_SLL_2011}
