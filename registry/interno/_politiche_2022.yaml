# A large city has rows for several constituencies, and electors repeat on every list's row, so only
# the votes are added up. The only key is the name: namesakes that CIRC-REG does not tell apart are
# rejected, and have no figures.
publisher: Ministero dell'Interno
licence: CC-BY-4.0
frequency: never
theme: elections/general/2022
territory: {name: COMUNE, region: CIRC-REG}
period: 2022-09-25
rows: parts
dimensions:
  lista: {column: DESCRLISTA, label: List, total: null}
variables:
  voti:
    column: VOTILISTA
    type: integer
    label: Votes for the list
    unit: votes
    rule: sum
    min: 0
checks: {max_rejected: 0.5}
