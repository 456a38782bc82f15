extends: _politiche_2022
title: "General election of 2022: Chamber of Deputies"
description: Votes for each list, by comune.
files:
  - url: https://dait.interno.gov.it/documenti/opendata/catalogoagid/camera-2022-Italia-livcomune.csv
