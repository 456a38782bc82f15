# The workbooks of A misura di Comune: a sheet per indicator and a column per year. The terms of the
# ratios are not published, so only those per resident or per unit of area have a rule.
frequency: annual
read: {stack: true}
territory: {istat: Codice comune Istat, geography: 2024-12-31}
