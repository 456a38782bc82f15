# SITUAS report 129, under the headers of its export and of its JSON.
tables:
  events:
    columns:
      kind: [Tipo variazione, DESC_COD_VARIAZIONE]
      date: [Data evento, DATA_INIZIO_AMMINISTRATIVA]
      code: [Codice Comune, PRO_COM_T]
      name: Comune
      other_code: [Codice Comune associato, PRO_COM_T_REL]
      other_name: [Comune associato, COMUNE_REL]
      other_uts: [Codice Uts associato, COD_UTS_REL]
      other_plate: [Sigla automobilistica associata, SIGLA_AUTOMOBILISTICA_REL]
