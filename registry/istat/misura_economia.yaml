extends: _misura
title: "A misura di Comune: local economy"
description: >-
  How many enterprises and local units there are, in proportion. Every year is on the comuni of
  2024.
theme: economy/business/density
files:
  - url: https://www.istat.it/storage/misura-comune/12a-Economia-insediata-rapporti-caratteristici.xlsx
read: {sheet: "Tav. [12].1 Comuni"}
variables:
  imprenditorialita:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 1.1 Comuni}
    label: Entrepreneurship rate
  densita_unita_locali:
    <<: *as_published
    where: {sheet: Tav. 2.1 Comuni}
    label: Density of local units
