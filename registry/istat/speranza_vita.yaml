extends: _sdmx_province
title: Life expectancy and age at death
description: Life expectancy at three ages, by sex.
theme: health/mortality/life_expectancy
files:
  - sdmx: {flow: "IT1,26_29_DF_DCIS_DECESSI_1,1.0", key: A........}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  alla_nascita:
    <<: &years {column: OBS_VALUE, unit: years, rule: none}
    where: {DATA_TYPE: LIFEEXP0}
    label: Life expectancy at birth
  a_65_anni: {<<: *years, where: {DATA_TYPE: LIFEEXP65}, label: Life expectancy at 65}
  a_85_anni: {<<: *years, where: {DATA_TYPE: LIFEEXP85}, label: Life expectancy at 85}
  eta_al_decesso: {<<: *years, where: {DATA_TYPE: MEANAGEDH}, label: Mean age at death}
