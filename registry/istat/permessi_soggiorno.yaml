extends: _sdmx_province
title: Residence permits of non-EU citizens
description: Permits held on 1 January.
theme: society/migration/permits
files:
  - sdmx: {flow: "IT1,29_348_DF_DCIS_PERMSOGG1_4,1.0", key: A..RESPER......}
where: {DATA_TYPE: RESPER}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  permessi:
    <<: &permits {column: OBS_VALUE, type: integer, unit: permits, rule: sum, min: 0}
    where: {TYPE_RES_PERMIT: TOTAL}
    label: Permits
  lungo_periodo: {<<: *permits, where: {TYPE_RES_PERMIT: LONGT}, label: Long-term permits}
  lungo_periodo_pct:
    ratio: [lungo_periodo, permessi]
    scale: 100
    label: Share of long-term permits
    unit: "%"
checks: {coverage: 90}
