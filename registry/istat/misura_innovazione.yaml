extends: _misura
title: "A misura di Comune: research and innovation"
description: High technology and fibre. Every year is on the comuni of 2024.
theme: economy/innovation/indicators
files:
  - url: https://www.istat.it/storage/misura-comune/13-Ricerca-innovazione.xlsx
read: {sheet: "Tav. [12].1 Comuni"}
variables:
  alta_tecnologia:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 1.1 Comuni}
    label: Specialisation in high-technology sectors
  copertura_ftth:
    <<: *as_published
    where: {sheet: Tav. 2.1 Comuni}
    label: Fibre-to-the-home coverage
