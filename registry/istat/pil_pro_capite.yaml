extends: _sdmx_province
title: GDP and value added per resident
description: >-
  At current prices, in the edition of December 2025; a later one needs its code in the key.
theme: economy/accounts/gdp
files:
  - sdmx: {flow: "IT1,93_1227_DF_DCCN_TNA1_6,1.0", key: A......V.N..2025M12}
where: {VALUATION: V, ADJUSTMENT: N, EDITION: 2025M12}
variables:
  pil_pro_capite:
    <<: &euros {column: OBS_VALUE, unit: EUR, rule: mean, min: 1000, max: 500000}
    where: {DATA_TYPE_AGGR: B1GQ_B_W2_S1_R_POP}
    label: Gross domestic product per resident
  valore_aggiunto_pro_capite:
    <<: *euros
    where: {DATA_TYPE_AGGR: B1G_B_W2_S1_R_POP}
    label: Value added per resident
