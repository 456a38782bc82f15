publisher: Regione Lombardia
frequency: never
theme: health/epidemics/covid
