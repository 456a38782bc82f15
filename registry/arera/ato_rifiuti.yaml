extends: _ato
title: Waste service areas (ATO)
description: >-
  Takes a file by hand, in mapslake's own layout: one row per comune, with codice_istat, anno,
  ato_rifiuti_id and, if known, ato_rifiuti_denominazione.
theme: territory/utilities/waste
variables:
  ato_rifiuti_id: {type: string, label: Code of the waste service area, rule: last}
  ato_rifiuti_denominazione: {type: string, label: Name of the area, rule: last, required: false}
