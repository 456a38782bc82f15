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
      uts: Codice provincia
      plate: Sigla automobilistica
      region: Codice regione
      region_name: Denominazione regione
    nuts:
      2006: Codice NUTS3 2006
      2010: Codice NUTS3 2010
    corrections:
      - where: {province: "007", nuts_2010: ITC2}
        set: {nuts_2010: ITC20}
        reason: ITC2 is the region's code. The province has ITC20 in the versions before and after.
