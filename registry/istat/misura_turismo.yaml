extends: _misura
title: "A misura di Comune: tourism"
description: The pressure of tourism, and the length of stays. Every year is on the comuni of 2024.
theme: tourism/flows/indicators
files:
  - url: https://www.istat.it/storage/misura-comune/14-Turismo.xlsx
read: {sheet: "Tav. [123457].1 Comuni"}
variables:
  permanenza_media:
    column: "{year}"
    where: {sheet: Tav. 1.1 Comuni}
    label: Mean length of stay
    unit: nights
    rule: none
  turisticita_arrivi:
    <<: &as_published {column: "{year}", unit: as published, rule: none}
    where: {sheet: Tav. 2.1 Comuni}
    label: Tourism index, arrivals
  turisticita_presenze:
    <<: *as_published
    where: {sheet: Tav. 3.1 Comuni}
    label: Tourism index, nights
  densita_turistica:
    <<: *as_published
    where: {sheet: Tav. 4.1 Comuni}
    label: Density of tourist nights
  turisti_stranieri:
    <<: *as_published
    where: {sheet: Tav. 5.1 Comuni}
    label: Foreign tourist presence
  densita_posti_letto:
    <<: *as_published
    where: {sheet: Tav. 7.1 Comuni}
    label: Density of tourist beds
