extends: _misura
title: "A misura di Comune: economic well-being"
description: Low incomes and households with little work. Every year is on the comuni of 2024.
theme: economy/income/households
files:
  - url: https://www.istat.it/storage/misura-comune/6-Benessere-economico.xlsx
read: {sheet: "Tav. [12345].1 Comuni"}
variables:
  redditi_bassi_pct:
    column: "{year}"
    where: {sheet: Tav. 1.1 Comuni}
    label: Taxpayers below 10,000 euro
    unit: "%"
    rule: none
    min: 0
    max: 100
  reddito_per_contribuente:
    column: "{year}"
    where: {sheet: Tav. 2.1 Comuni}
    label: Taxable income per taxpayer
    unit: EUR
    rule: none
  reddito_da_pensione_pct:
    column: "{year}"
    where: {sheet: Tav. 3.1 Comuni}
    label: Share of taxable income from pensions
    unit: "%"
    rule: none
  famiglie_monoreddito:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 4.1 Comuni}
    label: Single-income households with children under 6
  bassa_intensita_lavoro:
    <<: *as_published
    where: {sheet: Tav. 5.1 Comuni}
    label: Households with low work intensity
