publisher: Ministero dell'Interno (ANPR)
licence: CC0-1.0
frequency: daily
