title: Hospital beds per 100,000 residents by region (hlth_rs_bdsrg)
description: Trento and Bolzano are given apart. Takes Eurostat's SDMX-CSV, filtered to Italy.
frequency: annual
theme: health/hospitals/beds
verified: true
files:
  - {mirror: hlth_rs_bdsrg*, matches: latest}
territory: {level: regione, nuts: geo}
period: {column: TIME_PERIOD, length: year}
where: {unit: P_HTHAB, geo: {matches: IT.*}}
variables:
  posti_letto:
    <<: &rate {column: OBS_VALUE, unit: "per 100,000 residents", rule: mean, min: 0}
    where: {facility: HBEDT}
    label: Available beds
  posti_letto_cura:
    <<: *rate
    where: {facility: HBEDT_CUR}
    label: Beds for curative care
checks: {coverage: 100}
