extends: _ato
title: Water service areas (ATO)
description: >-
  Takes a file by hand, in mapslake's own layout: one row per comune, with codice_istat, anno,
  ato_acqua_id and, if known, ato_acqua_denominazione.
theme: territory/utilities/water
variables:
  ato_acqua_id: {type: string, label: Code of the water service area, rule: last}
  ato_acqua_denominazione: {type: string, label: Name of the area, rule: last, required: false}
