extends: _sdmx_forze_lavoro
title: People in work, in all and in farming and construction
description: Yearly averages from the labour force survey.
files:
  - sdmx: {flow: "IT1,150_938_DF_DCCV_OCCUPATIT1_22,1.0", key: A...Y15-89..........}
where: {AGE: Y15-89}
variables:
  occupati:
    <<: &thousand_persons {column: OBS_VALUE, unit: thousand persons, rule: sum, min: 0, max: 60000}
    where: {ECON_ACTIVITY_NACE_2007: "0010"}
    label: In work, age 15-89
  agricoltura:
    <<: *thousand_persons
    where: {ECON_ACTIVITY_NACE_2007: A}
    label: In agriculture, forestry and fishing
  costruzioni: {<<: *thousand_persons, where: {ECON_ACTIVITY_NACE_2007: F}, label: In construction}
