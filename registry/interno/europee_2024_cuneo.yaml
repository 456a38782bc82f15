title: Turnout at the European election of 2024 in the province of Cuneo
publisher: Ministero dell'Interno
frequency: never
theme: elections/european/turnout
verified: true
files:
  - url: https://eleapi.interno.gov.it/siel/PX/votanti/DE/20240609/TE/01/PR/027
    mirror: votanti_europee_20240609_PR027.*
read: {records: enti.enti_f.com_vot}
territory:
  electoral: enti.enti_f.cod
  electoral_province: enti.ente_p.cod
  name: enti.enti_f.desc
  covers: CN
period: 2024-06-09
where: {com: 4}  # The last of four cumulative readings.
variables:
  elettori:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: enti.enti_f.ele_t
    label: Electors
  elettrici: {<<: *persons, column: enti.enti_f.ele_f, label: Female electors}
  votanti: {<<: *persons, column: vot_t, label: Voters}
  votanti_femmine: {<<: *persons, column: vot_f, label: Female voters}
  affluenza: {ratio: [votanti, elettori], scale: 100, label: Turnout, unit: "%"}
checks: {coverage: 100}
