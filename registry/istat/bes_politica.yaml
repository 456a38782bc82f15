extends: _sdmx_province
title: "Local well-being (BesT): politics and institutions"
description: Turnout, local administrators, revenue collection and prisons.
theme: public_sector/institutions/indicators
files:
  - sdmx: {flow: "IT1,DF_BES_TERRIT_6,1.0", key: A....T.}
where: {SEX: T}
variables:
  affluenza_pct:
    <<: &percent {column: OBS_VALUE, unit: "%", rule: none, min: 0, max: 100}
    where: {DATA_TYPE: 06POL001}
    label: Electoral turnout
  amministratrici_pct:
    <<: *percent
    where: {DATA_TYPE: 06POL002P}
    label: Women among the administrators of comuni
  amministratori_giovani_pct:
    <<: *percent
    where: {DATA_TYPE: 06POL003P}
    label: Administrators of comuni under 40
  riscossione_pct:
    <<: &percent_2 {column: OBS_VALUE, unit: "%", rule: none}
    where: {DATA_TYPE: 06POL009P}
    label: Capacity of comuni to collect revenue
  affollamento_carceri_pct: {<<: *percent_2, where: {DATA_TYPE: 06POL012P}, label: Prison crowding}
checks: {coverage: 80}
