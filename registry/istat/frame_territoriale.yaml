title: Local units, employment and value added of enterprises (Frame SBS territoriale)
description: >-
  Industry and non-financial services. ISTAT withholds all but the count of local units where a
  figure would reveal an enterprise.
frequency: annual
theme: economy/business/structure
verified: true
files:
  - {mirror: "*Frame?territoriale?{year}.*", years: 2015-}
read: {sheet: "*Comuni_Totale"}
territory: {istat: Codice Comune Istat}
period: {found_in: title, pattern: 'Anno (\d{4})'}
variables:
  unita_locali:
    <<: &count {type: integer, rule: sum, min: 0}
    column: Numero unità locali
    label: Local units
    unit: units
  addetti: {<<: *count, label: Persons employed, unit: persons}
  dipendenti: {<<: *count, label: Employees, unit: persons}
  retribuzioni:
    <<: &money {type: integer, unit: thousand EUR, rule: sum}
    column: Retribuzioni (migliaia di euro)
    label: Wages and salaries
  costo_lavoro: {<<: *money, column: Costo del lavoro (migliaia di euro), label: Labour cost}
  valore_aggiunto: {<<: *money, column: Valore aggiunto (migliaia di euro), label: Value added}
  fatturato: {<<: *money, column: Fatturato (migliaia di euro), label: Turnover}
  acquisti:
    <<: *money
    column: Acquisti di beni e servizi (migliaia di euro)
    label: Purchases of goods and services
  valore_aggiunto_per_addetto:
    ratio: [valore_aggiunto, addetti]
    label: Value added per person employed
    unit: thousand EUR
checks: {coverage: 99}
