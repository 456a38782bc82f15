# ISTAT's SDMX flows by comune. A spec asks for all years in one request, which is repeated monthly.
# An empty position of a key is a declared dimension, the measure, or a dimension for which the
# catalogue lists no code to choose: should it bring details, rows repeat and the batch fails.
frequency: annual
territory: {istat: REF_AREA}
period: {column: TIME_PERIOD, length: year}
where: {FREQ: A, REF_AREA: {matches: '\d{6}|IT'}}
checks: {total_tolerance: 0.5}
