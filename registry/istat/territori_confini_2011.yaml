kind: foundation
title: Boundaries of comuni at the 2011 census
frequency: never
theme: reference/territories
verified: true
description: ISTAT's generalised boundaries, simplified to 500 m by gjrichter/geo. Not a source of areas.
date: 2011-10-09
files:
  - url: https://raw.githubusercontent.com/gjrichter/geo/2616f391abd8062f45ccc4523f803a84fa93420e/italy/boundaries/2011/italy_istat_municipalities_4326_500m.topojson
    mirror: italy_istat_municipalities_*_2011.*json
    matches: latest
tables:
  comune_boundaries:
    columns: {code: com_istat_code}
