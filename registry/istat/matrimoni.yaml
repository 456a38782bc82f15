extends: _sdmx_province
title: Marriages by rite
description: Civil and religious marriages, on the provinces in force from 2017.
theme: society/families/marriages
files:
  - sdmx: {flow: "IT1,24_446_DF_DCIS_MATRIMONICIT_9,1.0", key: A..MARRG_FROM2017...9......}
where: {TYPE_OF_COUPLE: 9, DATA_TYPE: MARRG_FROM2017}
variables:
  matrimoni:
    <<: &marriages {column: OBS_VALUE, type: integer, unit: marriages, rule: sum, min: 0}
    where: {MARRIAGE_RITE: ALL}
    label: Marriages
  civili: {<<: *marriages, where: {MARRIAGE_RITE: CIVIL}, label: Civil}
  religiosi: {<<: *marriages, where: {MARRIAGE_RITE: REL}, label: Religious}
  civili_pct: {ratio: [civili, matrimoni], scale: 100, label: Share of civil marriages, unit: "%"}
