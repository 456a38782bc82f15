extends: _scuole
title: Accredited private schools by type
description: >-
  With those of Aosta, Trento and Bolzano where their file is at hand. That file has only one
  nursery school in all Trentino-Alto Adige, so the region's nursery schools are left empty.
verified: true
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/SCUANAGRAFEPAR20242520250831.csv
    mirror: SCUANAGRAFEPAR*
    matches: latest
  - &autonomous
    id: aosta
    mirror: SCUANAAUTPAR*
    matches: latest
    optional: true
    where: {PROVINCIA: AOSTA}
    territory: {covers: "02"}
  - <<: *autonomous
    id: trento_bolzano
    where: {PROVINCIA: {not: AOSTA}}
    territory: {covers: "04"}
    variables: {infanzia: null}
variables:
  infanzia:
    <<: &schools {aggregate: count, type: integer, unit: schools, rule: sum}
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA INFANZIA NON STATALE}
    label: Nursery schools
  primarie:
    <<: *schools
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA PRIMARIA NON STATALE}
    label: Primary schools
  secondarie_primo_grado:
    <<: *schools
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA SEC. PRIMO GRADO NON STATALE}
    label: Lower secondary schools
  secondarie_secondo_grado:
    <<: *schools
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA SEC. SECONDO GRADO NON STATALE}
    label: Upper secondary schools
