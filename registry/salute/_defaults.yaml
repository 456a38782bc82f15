publisher: Ministero della Salute
licence: IODL-2.0
