title: Municipal waste and separate collection
description: >-
  Where ISPRA gives one figure for a group of comuni, all of them are empty and marked as grouped.
  The tested files are onData's conversion of ISPRA's sheets of 2010, 2013 and 2017.
licence: CC-BY-4.0
frequency: annual
theme: environment/waste/collection
verified: true
files:
  - url: https://www.catasto-rifiuti.isprambiente.it/get/getDettaglioComunale.csv.php?&aa={year}
    years: 2010-
    decimal: ","
  - mirror: DatiComunali-*.zip
    matches: all
    read: {stack: true}
    period: ANNO
    decimal: "."
territory: {istat: [IstatComune, IDComune]}
grouped: {Dato riferito a: {not: Comune}}
variables:
  rifiuti_urbani:
    <<: &tonnes {unit: tonnes, rule: sum, min: 0}
    column: [Totale RU (t), RU]
    label: Municipal waste
  raccolta_differenziata: {<<: *tonnes, column: [Totale RD (t), RD], label: Separate collection}
  quota_differenziata:
    ratio: [raccolta_differenziata, rifiuti_urbani]
    scale: 100
    label: Share collected separately
    unit: "%"
  carta: {<<: *tonnes, column: [Carta e cartone (t), Carta e Cartone], label: Paper and cardboard}
  vetro: {<<: *tonnes, column: [Vetro (t), Vetro], label: Glass}
  plastica: {<<: *tonnes, column: [Plastica (t), Plastica], label: Plastic}
  metallo: {<<: *tonnes, column: [Metallo (t), Metallo], label: Metal}
  legno: {<<: *tonnes, column: [Legno (t), Legno], label: Wood}
  raee: {<<: *tonnes, column: [RAEE (t), RAEE], label: Electrical and electronic waste}
  tessili: {<<: *tonnes, column: [Tessili (t), Tessili], label: Textiles}
checks: {coverage: 99}
