extends: _misura
title: "A misura di Comune: skills of pupils"
description: Literacy and numeracy. Provincial capitals only.
theme: education/schools/skills
files:
  - url: https://www.istat.it/storage/misura-comune/4-Istruzione.xlsx
read: {sheet: "Tav. [23].1 Comuni capoluogo"}
variables:
  alfabetica:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 2.1 Comuni capoluogo}
    label: Literacy of pupils
  numerica:
    <<: *as_published
    where: {sheet: Tav. 3.1 Comuni capoluogo}
    label: Numeracy of pupils
checks: {coverage: 1}
