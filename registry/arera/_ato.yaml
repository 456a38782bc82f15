# No address is known for these lists, so their columns are mapslake's own and not a publisher's.
territory: {istat: codice_istat}
period: {column: anno, length: year}
