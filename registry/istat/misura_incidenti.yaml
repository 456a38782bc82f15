extends: _misura
title: "A misura di Comune: road safety"
description: How frequent and how grave accidents are. Every year is on the comuni of 2024.
theme: mobility/safety/indicators
files:
  - url: https://www.istat.it/storage/misura-comune/15a-Infrastrutture-e-mobilita-incidenti-stradali.xlsx
read: {sheet: "Tav. [134].1 Comuni"}
variables:
  incidentalita:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 1.1 Comuni}
    label: Road accident rate
  mortalita: {<<: *as_published, where: {sheet: Tav. 3.1 Comuni}, label: Fatality index}
  lesivita: {<<: *as_published, where: {sheet: Tav. 4.1 Comuni}, label: Injury index}
