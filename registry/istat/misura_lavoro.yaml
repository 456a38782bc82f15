extends: _misura
title: "A misura di Comune: work"
description: Rates of employment, unemployment and inactivity. Every year is on the comuni of 2024.
theme: labour/census/rates
files:
  - url: https://www.istat.it/storage/misura-comune/5-Lavoro.xlsx
read: {sheet: "Tav. [1234].1 Comuni"}
variables:
  occupazione_pct:
    <<: &percent {column: "{year}", unit: "%", rule: none, min: 0, max: 100}
    where: {sheet: Tav. 1.1 Comuni}
    label: Employment rate, age 15 and over
  disoccupazione_pct:
    <<: *percent
    where: {sheet: Tav. 2.1 Comuni}
    label: Unemployment rate, age 15 and over
  inattivita_pct:
    <<: *percent
    where: {sheet: Tav. 3.1 Comuni}
    label: Inactivity rate, age 15 and over
  occupati_non_stabili:
    column: "{year}"
    where: {sheet: Tav. 4.1 Comuni}
    label: Residents in unstable employment in October
    unit: as published
    rule: none
