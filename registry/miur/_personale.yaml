# Staff of state schools. A file's year is the one in which its school year ends.
theme: education/schools/staff
territory: {level: provincia, name: PROVINCIA}
period: {column: ANNOSCOLASTICO, length: school_year}
rows: parts
checks: {coverage: 90}
