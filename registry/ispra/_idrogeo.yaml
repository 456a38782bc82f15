# IdroGEO's indicators, which have the same columns at every level.
description: >-
  What lies in ISPRA's flood and landslide hazard areas. Residents, households, buildings and
  businesses are those of the 2011 census, hence the period; the maps are later, and the file does
  not date them. Flood scenarios are nested and must not be added up. The high one is missing for
  parts of the Marche and Trentino-Alto Adige.
licence: CC-BY-SA-4.0
frequency: irregular
theme: environment/risk/hydrogeological
period: 2011
checks: {coverage: 100}
variables:
  superficie:
    <<: &superficie {type: float, unit: km2, rule: sum, min: 0, values: {"-1": null}}
    column: ar_kmq
    label: Area
  superficie_alluvione_alta:
    <<: *superficie
    column: ar_id_p3
    label: Area at high flood hazard (P3)
  superficie_alluvione_media:
    <<: *superficie
    column: ar_id_p2
    label: Area at medium flood hazard (P2)
  superficie_alluvione_bassa:
    <<: *superficie
    column: ar_id_p1
    label: Area at low flood hazard (P1)
  superficie_frana_elevata:
    <<: *superficie
    column: ar_fr_p3p4
    label: Area at high or very high landslide hazard (P3, P4)
  popolazione:
    <<: &popolazione {type: integer, unit: persons, rule: sum, min: 0, values: {"-1": null}}
    column: pop_res011
    label: Residents
  popolazione_alluvione_alta:
    <<: *popolazione
    column: pop_idr_p3
    label: Residents at high flood hazard (P3)
  popolazione_alluvione_media:
    <<: *popolazione
    column: pop_idr_p2
    label: Residents at medium flood hazard (P2)
  popolazione_alluvione_bassa:
    <<: *popolazione
    column: pop_idr_p1
    label: Residents at low flood hazard (P1)
  popolazione_frana_elevata:
    <<: *popolazione
    column: popfr_p3p4
    label: Residents at high or very high landslide hazard (P3, P4)
  famiglie:
    <<: &famiglie {type: integer, unit: households, rule: sum, min: 0, values: {"-1": null}}
    column: fam_tot
    label: Households
  famiglie_alluvione_alta:
    <<: *famiglie
    column: fam_idr_p3
    label: Households at high flood hazard (P3)
  famiglie_alluvione_media:
    <<: *famiglie
    column: fam_idr_p2
    label: Households at medium flood hazard (P2)
  famiglie_alluvione_bassa:
    <<: *famiglie
    column: fam_idr_p1
    label: Households at low flood hazard (P1)
  famiglie_frana_elevata:
    <<: *famiglie
    column: famfr_p3p4
    label: Households at high or very high landslide hazard (P3, P4)
  edifici:
    <<: &edifici {type: integer, unit: buildings, rule: sum, min: 0, values: {"-1": null}}
    column: ed_tot
    label: Buildings
  edifici_alluvione_alta:
    <<: *edifici
    column: ed_idr_p3
    label: Buildings at high flood hazard (P3)
  edifici_alluvione_media:
    <<: *edifici
    column: ed_idr_p2
    label: Buildings at medium flood hazard (P2)
  edifici_alluvione_bassa:
    <<: *edifici
    column: ed_idr_p1
    label: Buildings at low flood hazard (P1)
  edifici_frana_elevata:
    <<: *edifici
    column: ed_fr_p3p4
    label: Buildings at high or very high landslide hazard (P3, P4)
  imprese:
    <<: &imprese {type: integer, unit: units, rule: sum, min: 0, values: {"-1": null}}
    column: im_tot
    label: Local units of businesses
  imprese_alluvione_alta:
    <<: *imprese
    column: im_idr_p3
    label: Local units of businesses at high flood hazard (P3)
  imprese_alluvione_media:
    <<: *imprese
    column: im_idr_p2
    label: Local units of businesses at medium flood hazard (P2)
  imprese_alluvione_bassa:
    <<: *imprese
    column: im_idr_p1
    label: Local units of businesses at low flood hazard (P1)
  imprese_frana_elevata:
    <<: *imprese
    column: imfr_p3p4
    label: Local units of businesses at high or very high landslide hazard (P3, P4)
  beni_culturali:
    <<: &beni_culturali {type: integer, unit: sites, rule: sum, min: 0, values: {"-1": null}}
    column: n_vir
    label: Cultural heritage sites
  beni_culturali_alluvione_alta:
    <<: *beni_culturali
    column: bbcc_id_p3
    label: Cultural heritage sites at high flood hazard (P3)
  beni_culturali_alluvione_media:
    <<: *beni_culturali
    column: bbcc_id_p2
    label: Cultural heritage sites at medium flood hazard (P2)
  beni_culturali_alluvione_bassa:
    <<: *beni_culturali
    column: bbcc_id_p1
    label: Cultural heritage sites at low flood hazard (P1)
  beni_culturali_frana_elevata:
    <<: *beni_culturali
    column: bbccfrp3p4
    label: Cultural heritage sites at high or very high landslide hazard (P3, P4)
  quota_popolazione_alluvione_media:
    ratio: [popolazione_alluvione_media, popolazione]
    scale: 100
    label: Share of residents at medium flood hazard
    unit: "%"
  quota_popolazione_frana_elevata:
    ratio: [popolazione_frana_elevata, popolazione]
    scale: 100
    label: Share of residents at high or very high landslide hazard
    unit: "%"
