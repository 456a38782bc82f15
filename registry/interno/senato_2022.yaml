extends: _politiche_2022
title: "General election of 2022: Senate"
description: Votes for each list, by comune.
files:
  - url: https://dait.interno.gov.it/documenti/opendata/catalogoagid/senato-2022-italia-livcomune.csv
checks: {coverage: 90}
