extends: _misura
title: "A misura di Comune: age structure"
description: Indices of ageing and dependency. Every year is on the comuni of 2024.
theme: society/population/structure
files:
  - url: https://www.istat.it/storage/misura-comune/1d-Popolazione-indicatori-struttura.xlsx
read: {sheet: "Tav. [678].1 Comuni"}
variables:
  indice_vecchiaia:
    column: "{year}"
    where: {sheet: Tav. 6.1 Comuni}
    label: Ageing index
    unit: per 100 aged 0-14
    rule: none
  dipendenza_anziani:
    <<: &rate {column: "{year}", unit: per 100 aged 15-64, rule: none}
    where: {sheet: Tav. 7.1 Comuni}
    label: Old-age dependency index
  dipendenza_strutturale:
    <<: *rate
    where: {sheet: Tav. 8.1 Comuni}
    label: Total dependency index
