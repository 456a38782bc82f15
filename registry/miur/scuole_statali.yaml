extends: _scuole
title: State schools by type
description: >-
  School sites, with the public schools of Aosta, Trento and Bolzano where their file is at hand.
  Head offices, boarding houses, adult centres and rows with no type are not counted. The ministry
  does not list the nursery schools of Trento and Bolzano. The grouping of upper secondary types is
  model-labelled.
verified: true
files:
  - url: https://dati.istruzione.it/opendata/opendata/catalogo/elements1/SCUANAGRAFESTAT20252620250901.csv
    mirror: SCUANAGRAFESTAT*
    matches: latest
  - &autonomous
    id: aosta
    mirror: SCUANAAUTSTAT*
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
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA INFANZIA}
    label: Nursery schools
  primarie:
    <<: *schools
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA PRIMARIA}
    label: Primary schools
  secondarie_primo_grado:
    <<: *schools
    where: {DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: SCUOLA PRIMO GRADO}
    label: Lower secondary schools
  secondarie_secondo_grado:
    <<: *schools
    where:
      DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: &upper
        matches: (LICEO|IST |ISTITUTO (TECNICO|MAGISTRALE|D'ARTE)|SCUOLA (MAGISTRALE|SEC\. SECONDO)).*
    label: Upper secondary schools, with evening, prison and hospital sections
  secondarie_secondo_grado_ordinarie:
    <<: *schools
    where:
      DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: *upper
      DESCRIZIONECARATTERISTICASCUOLA: &ordinary
        not: [PERCORSO II LIVELLO, SPEC. PER CARCERARI, C/O IST. OSPEDALIERO]
    label: Upper secondary schools, without evening, prison and hospital sections
  licei:
    <<: *schools
    where:
      DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: {matches: LICEO .*|ISTITUTO (MAGISTRALE|D'ARTE)}
      DESCRIZIONECARATTERISTICASCUOLA: *ordinary
    label: Licei, with former teacher-training and art institutes, without special sections
  istituti_tecnici:
    <<: *schools
    where:
      DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: {matches: IST(ITUTO)? TEC.*}
      DESCRIZIONECARATTERISTICASCUOLA: *ordinary
    label: Technical institutes, without special sections
  istituti_professionali:
    <<: *schools
    where:
      DESCRIZIONETIPOLOGIAGRADOISTRUZIONESCUOLA: {matches: IST PROF .*}
      DESCRIZIONECARATTERISTICASCUOLA: *ordinary
    label: Vocational institutes, without special sections
