extends: _misura
title: "A misura di Comune: urban green space"
description: Green areas and allotments. Provincial capitals only.
theme: environment/land/urban_green
files:
  - url: https://www.istat.it/storage/misura-comune/11-Territorio-e-ambiente.xlsx
read: {sheet: "Tav. [345].1 Comuni capoluogo"}
variables:
  verde_urbano:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 3.1 Comuni capoluogo}
    label: Urban green space available
  densita_verde:
    <<: *as_published
    where: {sheet: Tav. 4.1 Comuni capoluogo}
    label: Density of green areas
  orti_urbani:
    <<: *as_published
    where: {sheet: Tav. 5.1 Comuni capoluogo}
    label: Urban allotments
checks: {coverage: 1}
