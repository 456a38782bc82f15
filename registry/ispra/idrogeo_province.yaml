extends: _idrogeo
title: Exposure to floods and landslides by province (IdroGEO)
verified: true
files:
  # Downloaded by hand from https://idrogeo.isprambiente.it/app/page/open-data
  - {mirror: province_pir*, matches: latest}
territory: {level: provincia, istat: cod_prov}
