publisher: INPS
frequency: never
