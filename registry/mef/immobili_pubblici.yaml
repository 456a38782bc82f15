title: Buildings and land declared by public bodies
description: By the comune of the body's seat, not of the property.
publisher: Ministero dell'Economia e delle Finanze
licence: CC-BY-4.0
theme: public_finance/assets/property
files:
  - url: https://www.de.mef.gov.it/modules/documenti_it/attivo_patrimonio/immobili_{year}/Dati_Adempimento_Anno_{year}.csv
    years: 2022-2023
territory:
  istat: Cod. Comune (Amministrazione)
  name: Comune (Amministrazione)
  province: Provincia (Amministrazione)
rows: list
variables:
  enti: {aggregate: count, type: integer, label: Public bodies, unit: bodies, rule: sum}
  beni_in_proprieta:
    <<: &properties {type: integer, unit: properties, rule: sum, min: 0}
    column: Numero beni in proprieta'
    label: Owned
  beni_in_detenzione:
    <<: *properties
    column: Numero beni in detenzione
    label: Held but not owned
