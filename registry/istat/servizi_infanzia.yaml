extends: _sdmx_comuni
title: Early-childhood services and their places
description: >-
  Public and private services for children under 3. The catalogue gives no labels: the measures are
  named from their codes.
theme: education/early_childhood/supply
files:
  - sdmx: {flow: "IT1,47_850_DF_DCIS_SERVSOCEDU1_6,1.0", key: "A...{part}.ALL.9"}
    parts: [ALL, DNUR]
where: {TYPE_MANAGEMENT: ALL, HOLDER_SECTOR_PUBPRIV: 9}
variables:
  servizi:
    <<: &services {column: OBS_VALUE, type: integer, unit: services, rule: sum, min: 0}
    where: {DATA_TYPE: SERV, TYPE_SOCIO_EDUC_SERVICE: ALL}
    label: Services of all kinds
  posti:
    column: OBS_VALUE
    where: {DATA_TYPE: AUTP, TYPE_SOCIO_EDUC_SERVICE: ALL}
    label: Authorised places
    unit: places
    rule: sum
    min: 0
  asili_nido:
    <<: *services
    where: {DATA_TYPE: SERV, TYPE_SOCIO_EDUC_SERVICE: DNUR}
    label: Day nurseries
checks: {coverage: 40}
