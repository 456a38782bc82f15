publisher: Ministero dell'Economia e delle Finanze, Dipartimento delle Finanze
frequency: annual
