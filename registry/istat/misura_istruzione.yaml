extends: _misura
title: "A misura di Comune: education"
description: >-
  Childcare, qualifications and young people out of work and study. Every year is on the comuni of
  2024.
theme: education/attainment/indicators
files:
  - url: https://www.istat.it/storage/misura-comune/4-Istruzione.xlsx
read: {sheet: "Tav. [1456].1 Comuni"}
variables:
  servizi_infanzia:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 1.1 Comuni}
    label: Children in municipal childcare
  diplomati_pct:
    <<: &percent {column: "{year}", unit: "%", rule: none, min: 0, max: 100}
    where: {sheet: Tav. 4.1 Comuni}
    label: With at least upper secondary education, age 25-49
  laureati_pct:
    <<: *percent
    where: {sheet: Tav. 5.1 Comuni}
    label: With tertiary education, age 25-49
  neet:
    <<: *as_published
    where: {sheet: Tav. 6.1 Comuni}
    label: Neither in regular work nor in study, age 15-29
