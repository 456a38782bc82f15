publisher: ISPRA
