# ISTAT's SDMX flows by province; see _sdmx_comuni.yaml. Regions are left out, since Bolzano and
# Trento come both as regions (ITD1, ITD2) and as provinces (ITD10, ITD20).
frequency: annual
territory: {level: provincia, istat: REF_AREA}
period: {column: TIME_PERIOD, length: year}
where: {FREQ: A, REF_AREA: {matches: 'IT[C-G]\d\w|IT\d{3}|IT'}}
checks: {total_tolerance: 0.5}
