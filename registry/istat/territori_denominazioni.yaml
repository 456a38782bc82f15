kind: foundation
title: Former names of comuni (SITUAS report 130)
frequency: irregular
theme: reference/territories
verified: true
files:
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/f2b4fe00370371e218afd8b6cb894977c11db087/Referendum%202%20giugno%201946/Elenco%20delle%20denominazioni%20precedenti%20Data%20Indagine%2017-03-1861%20Stampa%2011052026112650.xlsx
    mirror: Elenco?delle?denominazioni?precedenti*
    matches: latest
tables:
  aliases:
    columns:
      # "Codice Comune" is the code of the time, which may since have gone to another comune.
      code: Codice Comune corrente
      name: Denominazione precedente
