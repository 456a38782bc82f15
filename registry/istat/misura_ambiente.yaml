extends: _misura
title: "A misura di Comune: land and environment"
description: >-
  Separate collection, old cars and soil consumption. Every year is on the comuni of 2024.
theme: environment/indicators
files:
  - url: https://www.istat.it/storage/misura-comune/11-Territorio-e-ambiente.xlsx
read: {sheet: "Tav. [689].1 Comuni"}
variables:
  raccolta_differenziata_pct:
    <<: &percent {column: "{year}", unit: "%", rule: none, min: 0, max: 100}
    where: {sheet: Tav. 6.1 Comuni}
    label: Municipal waste collected separately
  auto_pre_euro4_pct: {<<: *percent, where: {sheet: Tav. 8.1 Comuni}, label: Cars below Euro 4}
  consumo_suolo:
    column: "{year}"
    where: {sheet: Tav. 9.1 Comuni}
    label: Soil consumption
    unit: as published
    rule: none
