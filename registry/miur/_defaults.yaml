publisher: Ministero dell'Istruzione e del Merito
licence: IODL-2.0
frequency: annual
