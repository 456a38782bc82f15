# A column that slips one place along the row still holds whole numbers, but breaks these.
checks:
  - failed_rows:
      name: Those with taxable income are among the taxpayers
      qualifier: taxable
      expression: contribuenti_imponibile > contribuenti
  - failed_rows:
      name: Net tax is below taxable income
      qualifier: net_tax
      expression: imposta_netta > reddito_imponibile
