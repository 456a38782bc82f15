publisher: Battle of Water Demand Forecasting (Alvisi et al. 2025, doi:10.1061/JWRMD5.WRENG-6887)
licence: CC-BY-4.0
verified: true
time: Date-time CET-CEST (DD/MM/YYYY HH:mm)
date_format: "%d/%m/%Y"
timezone: Europe/Rome
rules: {interval: 1h}
