extends: _idrogeo
title: Exposure to floods and landslides by comune (IdroGEO)
verified: true
files:
  # Downloaded by hand from https://idrogeo.isprambiente.it/app/page/open-data
  - {mirror: comuni_pir*, matches: latest}
territory: {istat: pro_com}
