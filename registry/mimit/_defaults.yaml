publisher: Ministero delle Imprese e del Made in Italy
licence: IODL-2.0
