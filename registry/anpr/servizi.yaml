title: Use of the online services of the population register
description: The counts as they stand on the day of the download.
theme: digital/public_administration/services
files:
  - url: https://raw.githubusercontent.com/italia/anpr-opendata/main/data/attivita_residenti_export.csv
territory: {istat: COD_ISTAT_COMUNE}
period: {length: year}
variables:
  certificati:
    <<: &requests {type: integer, unit: requests, rule: sum, min: 0}
    column: CERTIFICATI
    label: Certificates
  autocertificazioni: {<<: *requests, column: AUTOCERTIFICAZIONI, label: Self-certifications}
  visure: {<<: *requests, column: VISURE, label: Views of one's own record}
  cambi_residenza: {<<: *requests, column: CAMBI_RESIDENZA, label: Changes of residence}
  rettifiche: {<<: *requests, column: RETTIFICHE, label: Corrections}
