# ISTAT's list of comuni, under the headers of its own site and of SITUAS (export and JSON).
languages: {"007": fr, "021": de, "022": lld, "031": sl, "032": sl}
tables:
  list:
    columns:
      code: [Codice Comune (alfanumerico), Codice Comune formato alfanumerico, PRO_COM_T]
      name: [Denominazione (Italiana e straniera), Comune]
      italian_name: [Comune (dizione italiana), Denominazione in italiano, COMUNE_IT]
      other_name: [Comune (dizione straniera), Denominazione altra lingua, COMUNE_A]
      cadastral: [Codice catasto, Codice Catastale del Comune, COD_CATASTO]
      region: [Codice Regione, COD_REG]
      region_name: [Regione, Denominazione Regione, DEN_REG]
      province_name:
        - Provincia/Uts
        - Denominazione dell'Unità territoriale sovracomunale (valida a fini statistici)
        - DEN_UTS
      uts:
        - Codice Provincia/Uts
        - Codice dell'Unità territoriale sovracomunale (valida a fini statistici)
        - COD_UTS
      plate: [Sigla automobilistica, SIGLA_AUTOMOBILISTICA]
    nuts:
      2021: [Codice NUTS3 2021, COM_NUTS3_2021]
      2024: [Codice NUTS3 2024, COM_NUTS3_2024]
