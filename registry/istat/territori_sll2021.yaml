kind: foundation
title: Comuni of each local labour system of 2021 (SITUAS report 408)
frequency: irregular
theme: reference/territories
verified: true
files:
  - url: https://raw.githubusercontent.com/alessandroalberti-researchunit/Aree_Interne/7200183d5d51a8fa0d2a83bc6ce633d4aaf97fb2/Sistemi%20Locali%20del%20Lavoro%20%28SLL%29%202021%20_%20Composizione%20Data%20Indagine%2028-06-2026%20Stampa%2028062026191300.json
    mirror: SLL_2021_Composizione*
    matches: latest
tables:
  sll2021:
    columns: {code: PRO_COM_T, sll: COD_SLL, sll_name: DEN_SLL}
