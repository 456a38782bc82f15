extends: _misura
title: "A misura di Comune: vehicles and traffic fines"
description: >-
  Ownership of cars and motorcycles, and what comuni take in fines. Every year is on the comuni of
  2024.
theme: mobility/vehicles/ownership
files:
  - url: https://www.istat.it/storage/misura-comune/15c-Infrastrutture-e-mobilita-per-tassi-di-motorizzazione-e-proventi-dalle-sanzioni.xlsx
read: {sheet: Tav. *.1 Comuni}
variables:
  auto:
    <<: &as_published {column: "{year}", unit: as published, rule: mean}
    where: {sheet: Tav. 8.1 Comuni}
    label: Car ownership rate
  moto: {<<: *as_published, where: {sheet: Tav. 9.1 Comuni}, label: Motorcycle ownership rate}
  multe_pro_capite:
    column: "{year}"
    where: {sheet: Tav. 10.1 Comuni}
    label: Traffic fines per resident
    unit: EUR
    rule: mean
  multe_velocita_pct:
    column: "{year}"
    where: {sheet: Tav. 11.1 Comuni}
    label: Share of fines from speeding
    unit: "%"
    rule: none
