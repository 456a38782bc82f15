extends: _ato
title: Gas distribution areas (ATEM) and their operators
description: >-
  Takes a file by hand, in mapslake's own layout: one row per comune, with codice_istat, anno,
  ato_gas_id and, if known, ato_gas_denominazione and ato_gas_gestore.
theme: territory/utilities/gas
variables:
  ato_gas_id: {type: string, label: Code of the gas distribution area, rule: last}
  ato_gas_denominazione: {type: string, label: Name of the area, rule: last, required: false}
  ato_gas_gestore: {type: string, label: Operator, rule: last, required: false}
