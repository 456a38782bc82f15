# The lists of schools. The national files omit Valle d'Aosta and Trentino-Alto Adige.
theme: education/schools/supply
territory:
  cadastral: CODICECOMUNESCUOLA
  covers: ["01", "03", "05", "06", "07", "08", "09", 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
period: {column: ANNOSCOLASTICO, length: school_year}
rows: complete_list
checks: {coverage: 100}
