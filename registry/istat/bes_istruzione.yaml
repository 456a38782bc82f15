extends: _sdmx_province
title: "Local well-being (BesT): education and training"
description: Qualifications, skills and young people out of work and study.
theme: education/attainment/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_2,1.0", key: A....T.}
where: {SEX: T}
variables:
  diplomati_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: 02IST002-N22}
    label: With at least upper secondary education, age 25-64
  laureati_pct:
    <<: *percent
    where: {DATA_TYPE: 02IST003P-N22}
    label: With tertiary education, age 25-39
  neet_pct:
    <<: *percent
    where: {DATA_TYPE: 02IST006-N22}
    label: Young people neither in work nor in study
  formazione_continua_pct:
    <<: *percent
    where: {DATA_TYPE: 02IST007-N22}
    label: In lifelong learning
  numerica_inadeguata_pct:
    <<: *percent
    where: {DATA_TYPE: 02IST010P}
    label: Pupils of grade 8 with inadequate numeracy
  alfabetica_inadeguata_pct:
    <<: *percent
    where: {DATA_TYPE: 02IST011P}
    label: Pupils of grade 8 with inadequate literacy
checks: {coverage: 80}
