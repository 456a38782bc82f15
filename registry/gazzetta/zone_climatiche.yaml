title: Climate zone, degree days and altitude (DPR 412/1993)
description: >-
  Annex A of the decree, from a third party's text that includes amendments up to 2011. Zones run
  from A, the warmest, to F.
publisher: Gazzetta Ufficiale
licence: public-domain
frequency: never
theme: environment/climate/heating
verified: true
files:
  - url: https://stem.elearning.unipd.it/pluginfile.php/462059/mod_resource/content/1/dpr412-93_allA_tabellagradigiorno.pdf
read: {parser: gradi_giorno}
territory:
  name: comune
  province: provincia
  corrections:
    - name: Campiglione Tenile
      province: TO
      to: "001049"
      reason: &misprint A misprint of a comune of this province that has no other row.
    - {name: Lobriasco, province: TO, to: "001136", reason: *misprint}
    - {name: Piorino, province: TO, to: "001197", reason: *misprint}
    - {name: Sant'Antonio di Susa, province: TO, to: "001256", reason: *misprint}
    - name: Venaria
      province: TO
      to: "001292"
      reason: &short A shortened name of a comune of this province that has no other row.
    - {name: Costiglione Saluzzo, province: CN, to: "004075", reason: *misprint}
    - {name: Pino sulla sponda del Lago, province: VA, to: "012112", reason: *short}
    - {name: Coprezzana, province: MI, to: "015092", reason: *misprint}
    - {name: Brambate, province: BG, to: "016037", reason: *misprint}
    - {name: Cortenova, province: BG, to: "016083", reason: *misprint}
    - {name: Riva di Sotto, province: BG, to: "016180", reason: *misprint}
    - {name: Velezzo Bellini, province: PV, to: "018173", reason: *misprint}
    - {name: Valle urina, province: BZ, to: "021108", reason: *misprint}
    - {name: Betollo, province: TN, to: "022011", reason: *misprint}
    - {name: Castello Lavazzo, province: BL, to: "025009", reason: *misprint}
    - {name: Vallada gordina, province: BL, to: "025062", reason: *misprint}
    - {name: Casarza della Delizia, province: PN, to: "093010", reason: *misprint}
    - {name: Borghetto d'Arroscia Accettata, province: IM, to: "008009", reason: *misprint}
    - {name: Riccò del Golfo di La Spezia, province: SP, to: "011023", reason: *misprint}
    - {name: Fornoro di Taro, province: PR, to: "034017", reason: *misprint}
    - {name: San Giorgio di Pano, province: BO, to: "037052", reason: *misprint}
    - {name: Chiesa Uzzanese, province: PT, to: "047022", reason: *misprint}
    - {name: San Pietro a Sieve, province: FI, to: "048040", reason: *misprint}
    - {name: Badia Tebalda, province: AR, to: "051003", reason: *misprint}
    - {name: Civitella Paganio, province: GR, to: "053008", reason: *misprint}
    - {name: Bastia, province: PG, to: "054002", reason: *short}
    - {name: Massa Artana, province: PG, to: "054028", reason: *misprint}
    - {name: Serravalle di Chieti, province: MC, to: "043052", reason: *misprint}
    - {name: Magliamo di Tenna, province: AP, to: "044026", reason: *misprint}
    - {name: Monte Urbano, province: AP, to: "044049", reason: *misprint}
    - {name: Porto Sant'Epidio, province: AP, to: "044061", reason: *misprint}
    - {name: Paganico, province: RI, to: "057048", reason: *short}
    - {name: Guardia Sanframodi, province: BN, to: "062037", reason: *misprint}
    - {name: Pietralcina, province: BN, to: "062052", reason: *misprint}
    - {name: Castalfranci, province: AV, to: "064023", reason: *misprint}
    - {name: Montacuto, province: AV, to: "064051", reason: *misprint}
    - {name: Musco, province: AV, to: "064066", reason: *misprint}
    - {name: Torrione, province: AV, to: "064111", reason: *misprint}
    - {name: Voltura Appula, province: FG, to: "071061", reason: *misprint}
    - {name: Isola di Bari, province: BA, to: "072028", reason: *misprint}
    - {name: San Pietro Vernoico, province: BR, to: "074016", reason: *misprint}
    - {name: Gagliano del Campo, province: LE, to: "075028", reason: *misprint}
    - {name: Salice Valentino, province: LE, to: "075065", reason: *misprint}
    - {name: Cestelluccio Inferiore, province: PZ, to: "076022", reason: *misprint}
    - {name: Papolla, province: PZ, to: "076064", reason: *misprint}
    - {name: San Benedetto Ulano, province: CS, to: "078112", reason: *misprint}
    - {name: Simetri Crichi, province: CZ, to: "079133", reason: *misprint}
    - {name: Caraffa del Biano, province: RC, to: "080021", reason: *misprint}
    - {name: Giosa Ionica, province: RC, to: "080039", reason: *misprint}
    - {name: Castronuovo di Sicilia, province: PA, to: "082025", reason: *misprint}
    - {name: San Giovanni la Unta, province: CT, to: "087041", reason: *misprint}
    - {name: San Michele di Garanzia, province: CT, to: "087043", reason: *misprint}
    - {name: Trinità d'Agultu e Vignolas, province: SS, to: "090074", reason: *misprint}
    - {name: Sant'Andrea Friu, province: CA, to: "092061", reason: *misprint}
period: 1993
variables:
  zona: {type: string, label: Climate zone, rule: last, allowed: [A, B, C, D, E, F]}
  gradi_giorno: {type: integer, label: Heating degree days, unit: degree days, rule: mean, min: 0}
  altitudine: {type: integer, label: Altitude of the town hall, unit: m, rule: last}
checks: {coverage: 99}
