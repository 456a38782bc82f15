publisher: Centri d'Italia
licence: CC-BY-4.0
frequency: annual
theme: society/migration/reception
territory: {istat: comune_codice_istat}
rows: list
checks: {coverage: 80}
