extends: _sdmx_comuni
title: Households by number of members
description: Private households, from the permanent census.
theme: society/households/size
files:
  - sdmx: {flow: "IT1,DF_DCSS_FAMIGLIE_TV_1,1.0", key: A..NPHH_AV..}
where: {INDICATOR: NPHH_AV}
dimensions:
  componenti: {column: NUM_MEMB, label: "Members: N6_GE is six or more", total: TOT}
variables:
  famiglie: {column: OBS_VALUE, label: Households, unit: households, rule: sum, min: 0}
