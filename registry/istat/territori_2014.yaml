kind: foundation
title: The provinces of 2014, with NUTS 2006 and 2010
frequency: never
theme: reference/territories
verified: true
date: 2014-01-01
files:
  - url: https://raw.githubusercontent.com/gianbalex/ISTAT-CSV-Parser-and-MySQL-Exporter/e08580de759cfffdf645a9ac56758c20020acebe/csv/regioni_province.csv
    mirror: ripartizioni_regioni_province_2014*
    matches: latest
tables:
  provinces:
    columns:
      province: Codice provincia
      province_name: Denominazione provincia
      plate: Sigla automobilistica
      region: Codice regione
      region_name: Denominazione regione
    nuts:
      2006: {region: Codice NUTS2 2006 (a), province: Codice NUTS3 2006}
      2010: {region: Codice NUTS2 2010 (a), province: Codice NUTS3 2010}
