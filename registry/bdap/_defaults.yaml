# Final accounts come in one archive per region and year. Only this address is known; deliver other
# years by hand.
publisher: Ministero dell'Economia e delle Finanze, Ragioneria generale dello Stato
licence: IODL-2.0
frequency: annual
territory: {istat: Codice Comune, istat_province: Codice Provincia, covers: Campania}
period: Esercizio Finanziario
where: {Codice Tipologia Soggetto: ELCOMU}
checks: {coverage: 50}
