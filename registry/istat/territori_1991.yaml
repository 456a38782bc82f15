kind: foundation
title: Comuni and provinces at the 1991 census
frequency: never
theme: reference/territories
verified: true
date: 1991-10-20
files:
  - url: https://raw.githubusercontent.com/lorenzo-ruffino/data-viz/f2b4fe00370371e218afd8b6cb894977c11db087/Referendum%202%20giugno%201946/Limiti1991_g/ElencoUnitaAmministrative1991.xls
    mirror: ElencoUnitaAmministrative1991*
    matches: latest
tables:
  roster:
    columns: {code: PRO_COM_T, name: COMUNE, region: COD_REG}
  provinces:
    columns:
      province: COD_PROV
      province_name: DEN_PROV
      uts: COD_PROV
      plate: SIGLA
      region: COD_REG
      region_name: DEN_REG
    corrections:
      - where: {province: "040", plate: FC}
        set: {plate: FO, province_name: Forlì}
        reason: The file gives the later name and plate code. In 1991 the province was Forlì, FO.
      - where: {province: "041", plate: PU}
        set: {plate: PS}
        reason: The file gives the later plate code. In 1991 it was PS.
additions:
  - {level: provincia, code: "007", aliases: Aosta, reason: &short A common short name.}
  - {level: provincia, code: "035", aliases: Reggio Emilia, reason: *short}
  - {level: provincia, code: "041", aliases: [Pesaro, Pesaro-Urbino], reason: *short}
  - {level: provincia, code: "045", aliases: Massa, reason: *short}
  - {level: provincia, code: "103", aliases: Verbania, reason: *short}
  - {level: provincia, code: "108", aliases: [Monza, Monza e Brianza, Monza-Brianza], reason: *short}
  - level: provincia
    code: "108"
    nuts: IT108
    reason: &sdmx ISTAT's SDMX data uses NUTS 2006, and codes of its own for areas that have none.
  - {level: provincia, code: "109", nuts: IT109, reason: *sdmx}
  - {level: provincia, code: "110", nuts: IT110, reason: *sdmx}
  - {level: provincia, code: "111", nuts: IT111, reason: *sdmx}
  - {level: regione, code: "04", nuts: ITDA, reason: *sdmx}
