extends: _sdmx_forze_lavoro
title: Labour force
description: People in work or seeking it. Yearly averages from the labour force survey.
files:
  - sdmx: {flow: "IT1,150_908_DF_DCCV_FORZLV1_7,1.0", key: A..FOR..Y15-89..}
where: {AGE: Y15-89, DATA_TYPE: FOR}
dimensions:
  sesso: {column: SEX, values: {1: maschi, 2: femmine, 9: totale}, total: totale}
variables:
  forze_lavoro:
    column: OBS_VALUE
    label: Labour force, age 15-89
    unit: thousand persons
    rule: sum
    min: 0
    max: 60000
