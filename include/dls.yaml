# Weights and thresholds of gold.dls_attractors and gold.isochrone_maps: see docs/marts.md.
# A project's own include/dls.yaml replaces this file.

# Published by the MAPS project.
levels:
  residents: [250000, 100000, 50000]  # The least for levels 1, 2 and 3.
  may_join: {2: [1], 3: [1], 4: [1, 2], 5: [1, 2, 3], 6: [1, 2, 3]}
  shared_border_pct: 3.09
  joining_minutes: 31
  distant_minutes: 60

# The rest is mapslake's own choice.
labels: {1: metropolitan, 2: metropolitan, 3: urban, 4: urban, 5: semi-urban, 6: semi-urban}

# A comune has a service if one of its variables is above zero. Level 5 has all, level 6 all but one.
services:
  hospital: [salute_posti_letto_struttura.strutture, eurostat_ospedali.ospedali]
  upper_school: [miur_scuole_statali.secondarie_secondo_grado_ordinarie]
  station: [osm_stazioni.stazioni]

scores:
  health:
    weight: 1
    variables:
      salute_posti_letto_struttura.posti_letto: 2
      eurostat_ospedali.ospedali: 1
      salute_parafarmacie.parafarmacie: 1
  education:
    weight: 1
    variables:
      miur_scuole_statali.primarie: 1
      miur_scuole_statali.secondarie_primo_grado: 1
      miur_scuole_statali.secondarie_secondo_grado_ordinarie: 2
      miur_scuole_paritarie.secondarie_secondo_grado: 0.5
  commerce:
    weight: 1
    variables:
      istat_frame_territoriale.unita_locali: 2
      bancaditalia_sportelli.sportelli: 1
      adm_tabaccherie.tabaccherie: 1
      poste_uffici_postali.uffici_postali: 1
  transport:
    weight: 1
    variables:
      osm_stazioni.stazioni: 2
      mimit_impianti_carburanti.impianti: 1
      mit_caselli_autostradali.caselli: 1
      enac_aeroporti.aeroporti: 1

# The estimate of a drive, in minutes. `python -m benchmarks.marts` fits it.
travel:
  start_minutes: 9.845
  minutes_per_km: {pianura: 0.716, collina: 0.909, montagna: 0.837}
  minutes_per_100_m: 1.339  # Of climb or descent between neighbouring town halls.
