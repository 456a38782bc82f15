extends: _sdmx_province
title: Demographic indicators
description: Rates of birth, death, marriage and migration, and the mean age.
theme: society/population/indicators
files:
  - sdmx: {flow: "IT1,22_293_DF_DCIS_INDDEMOG1_1,1.0", key: A..}
variables:
  natalita:
    <<: &rate {column: OBS_VALUE, unit: "per 1,000 residents", rule: mean}
    where: {DATA_TYPE: BIRTHRATE}
    label: Birth rate
  mortalita: {<<: *rate, where: {DATA_TYPE: DEATHRATE}, label: Death rate}
  nuzialita: {<<: *rate, where: {DATA_TYPE: MARRATE}, label: Marriage rate}
  saldo_interno: {<<: *rate, where: {DATA_TYPE: NMIGRATEIN}, label: Net internal migration}
  saldo_estero: {<<: *rate, where: {DATA_TYPE: NMIGRATEAB}, label: Net migration from abroad}
  crescita: {<<: *rate, where: {DATA_TYPE: GROWTHRATET}, label: Total growth}
  eta_media:
    column: OBS_VALUE
    where: {DATA_TYPE: MEANAGEP}
    label: Mean age on 1 January
    unit: years
    rule: mean
