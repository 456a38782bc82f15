extends: _padigitale
title: "PA digitale 2026: grants to comuni"
description: Funded applications of all measures. The total includes every status.
files:
  - url: https://raw.githubusercontent.com/teamdigitale/padigitale2026-opendata/main/data/candidature_comuni_finanziate.csv
