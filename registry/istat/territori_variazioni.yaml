kind: foundation
title: Variations of comuni since 1991 (SITUAS report 129)
frequency: irregular
theme: reference/territories
verified: true
extends: _territori_variazioni
files:
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/f2b4fe00370371e218afd8b6cb894977c11db087/Referendum%202%20giugno%201946/Variazioni%20amministrative%20e%20territoriali%20dei%20comuni%20dal%201991%20Data%20Indagine%2001-01-1991%20Stampa%2011052026112736.xlsx
    mirror: Variazioni?amministrative?e?territoriali?dei?comuni?dal?1991*
    matches: latest
