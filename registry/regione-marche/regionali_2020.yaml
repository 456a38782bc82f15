title: Turnout at the regional election of 2020 in the Marche
description: >-
  A third party's CSV of the region's five JSON replies (dati2020.elezioni.marche.it), with their
  field names.
publisher: Regione Marche
frequency: never
theme: elections/regional/turnout
verified: true
files:
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/100aadc10b5c357c7d8beee29e0f999b73702fd6/Elezioni%20Italia/2025_09_28_Marche_Regionali/2020/marche_affluenza_2020.csv
territory: {istat: cod_istat, covers: Marche}
period: 2020-09
where: {orario: 8}  # The last of four cumulative readings.
variables:
  elettori:
    <<: &persons {type: integer, unit: persons, rule: sum, min: 0}
    column: iscri_totale
    label: Electors
  elettrici: {<<: *persons, column: iscri_femm, label: Female electors}
  votanti: {<<: *persons, column: tvotanti, label: Voters}
  votanti_femmine: {<<: *persons, column: tvfemm, label: Female voters}
  affluenza: {ratio: [votanti, elettori], scale: 100, label: Turnout, unit: "%"}
checks: {coverage: 100}
