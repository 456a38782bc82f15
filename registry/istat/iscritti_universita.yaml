title: University students by comune of study
description: Only the comuni where courses are held have a figure, about one in thirty.
frequency: annual
theme: education/university/students
verified: true
files:
  - sdmx: {flow: "IT1,56_1045,1.0"}
    mirror: sdmx_56_1045*.csv
    matches: latest
  - mirror: sdmx_56_1045*.xml  # An older structure, whose dimensions have Italian names.
    years: 2017
    matches: latest
    period: {column: TIME_PERIOD, length: year, any_year: true}
    variables:
      iscritti: {where: {SESSO: 9, CITTADINANZA: TOTAL, GRUP_CORSILAUREA: 99}}
      iscritte: {where: {SESSO: 2, CITTADINANZA: TOTAL, GRUP_CORSILAUREA: 99}}
      iscritti_stranieri: {where: {SESSO: 9, CITTADINANZA: FRG, GRUP_CORSILAUREA: 99}}
territory: {istat: [REF_AREA, ITTER107]}
period: {column: TIME_PERIOD, length: year}
variables:
  iscritti:
    <<: &students {column: OBS_VALUE, type: integer, unit: persons, rule: sum, min: 0}
    where: {SEX: 9, CITIZENSHIP: TOTAL, FIELD_STUDY: 99}
    label: Students
  iscritte:
    <<: *students
    where: {SEX: 2, CITIZENSHIP: TOTAL, FIELD_STUDY: 99}
    label: Female students
  iscritti_stranieri:
    <<: *students
    where: {SEX: 9, CITIZENSHIP: FRG, FIELD_STUDY: 99}
    label: Foreign students
checks: {coverage: 3}
