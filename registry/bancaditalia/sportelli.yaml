title: Bank branches
description: >-
  Active branches, from a third party's extract of the register (maxpat78/python_utilities). It
  names comuni without their province, so namesakes are left empty. The layout of the bank's own
  download, at infostat.bancaditalia.it/GIAVAInquiry-public/ng/area-download, is not known.
publisher: Banca d'Italia
theme: economy/finance/banks
verified: true
files:
  - url: https://raw.githubusercontent.com/maxpat78/python_utilities/4893e3e6af893d6a3bd5fac555bab298eadf13fd/cod_fiscale/banche.json
    years: 2025
    period: 2025-03
  - {mirror: "banche_succursali_*.json", matches: latest}
read: {records: "*.column 2.*", columns: [comune, indirizzo]}
territory:
  name: comune
  corrections:
    - {name: GONNOSFANADICA, to: "117007", reason: A misspelling of Gonnosfanadiga.}
    - name: [CALLIANO, LIVO, SAMONE, SAN TEODORO]
      to: set_aside
      reason: Two comuni go by this name, and the file has no province.
    - {name: "", to: set_aside, reason: The file gives no comune for this branch.}
period: {found_in: file_name, pattern: '(\d{6})', format: "%Y%m"}
rows: complete_list
variables:
  sportelli: {aggregate: count, type: integer, label: Bank branches, unit: branches, rule: sum}
  banche:
    column: key 1
    aggregate: distinct
    type: integer
    label: Banks with a branch
    unit: banks
checks: {coverage: 100}
