extends: _sdmx_comuni
title: Households that own or rent their home
description: Private households by tenure, from the permanent census.
theme: housing/households/tenure
files:
  - sdmx: {flow: "IT1,DF_DCSS_HUDW_1_COM,1.0", key: A..NPHH_AV.......}
where: {INDICATOR: NPHH_AV}
variables:
  famiglie:
    <<: &households {column: OBS_VALUE, unit: households, rule: sum, min: 0}
    where: {TENURE_STATUS_HOU: ALL}
    label: Households
  in_proprieta: {<<: *households, where: {TENURE_STATUS_HOU: OWN}, label: Owners}
  in_affitto: {<<: *households, where: {TENURE_STATUS_HOU: RENT}, label: Tenants}
  in_affitto_pct:
    ratio: [in_affitto, famiglie]
    scale: 100
    label: Share of households that rent
    unit: "%"
