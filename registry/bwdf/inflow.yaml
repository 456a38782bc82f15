kind: telemetry
title: Hourly inflow of ten districts of a water network
description: >-
  Net inflow of ten district metered areas (DMA) of one city. Each delivery repeats the one before
  it and adds the following weeks. The limits are mapslake's, not the utility's: about one and a
  half times each district's 99.9th percentile of flow and of hourly change in the first delivery.
source_type: scada
theme: environment/water/demand
files:
  - mirror: Inflow_Data_*.xlsx
    matches: all
rules: {unit: L/s, min: 0, stale_after: 4}
tags:
  DMA A: {column: DMA A (L/s), max: 38, max_change_per_hour: 21}
  DMA B: {column: DMA B (L/s), max: 27, max_change_per_hour: 6}
  DMA C: {column: DMA C (L/s), max: 16, max_change_per_hour: 4.5}
  DMA D: {column: DMA D (L/s), max: 77, max_change_per_hour: 23}
  DMA E: {column: DMA E (L/s), max: 164, max_change_per_hour: 45}
  DMA F: {column: DMA F (L/s), max: 23, max_change_per_hour: 9}
  DMA G: {column: DMA G (L/s), max: 59, max_change_per_hour: 19}
  DMA H: {column: DMA H (L/s), max: 48, max_change_per_hour: 16}
  DMA I: {column: DMA I (L/s), max: 52, max_change_per_hour: 15}
  DMA J: {column: DMA J (L/s), max: 61, max_change_per_hour: 13}
