# The labour force survey, which has Bolzano and Trento as regions (ITD1, ITD2). Its counts are in
# thousands; their `max` stops a reply whose UNIT_MULT would turn them into persons.
frequency: annual
theme: labour/survey
territory: {level: provincia, istat: REF_AREA}
period: {column: TIME_PERIOD, length: year}
where: {FREQ: A, REF_AREA: {matches: '(?!ITD[12]0)IT[C-G]\d\w|ITD[12]|IT\d{3}|IT'}}
checks: {total_tolerance: 0.5}
