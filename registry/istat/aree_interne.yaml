title: Inner areas (Aree interne), classes of 2014 and 2020
description: >-
  From A, a pole of services, to F, the most remote; D, E and F are the inner areas. The two maps use
  different limits. A pole's code is that of 30 September 2020.
theme: territory/classifications/inner_areas
verified: true
files:
  - url: https://www.istat.it/wp-content/uploads/2022/07/20220715_Elenco_Comuni_Classi_di_Aree_Interne.xlsx
    mirror: "*Elenco_Comuni_Classi_di_Aree_Interne*"
    matches: latest
territory: {istat: PROCOM_T, geography: 2020-09-30}
period: 2020
variables:
  classe:
    <<: &class {type: string, rule: last, allowed: [A, B, C, D, E, F], completeness: 100}
    column: CODICE_Aree_Interne 2021-2027
    label: Class in the map of 2020 (cycle 2021-2027)
  classe_2014:
    <<: *class
    column: CODICE_Aree_Interne 2014-2020
    label: Class in the map of 2014 (cycle 2014-2020)
  codice_polo:
    column: PROCOM_Comune di destinazione prevalente (AI 2021-27)
    type: string
    digits: 6
    label: ISTAT code of the nearest pole
    rule: last
  nome_polo:
    column: COMUNE di destinazione prevalente (AI 2021-27)
    type: string
    label: Name of the nearest pole
    rule: last
checks: {coverage: 100}
