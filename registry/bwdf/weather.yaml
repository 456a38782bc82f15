kind: telemetry
title: Hourly weather of the city of bwdf_inflow
description: Rain, temperature, humidity and wind. The limits are mapslake's, not the publisher's.
source_type: weather
theme: environment/climate/weather
files:
  - mirror: WeatherData.xlsx
tags:
  rainfall: {column: Rainfall depth (mm), unit: mm, aggregate: sum, min: 0, max: 200}
  temperature:
    column: Air temperature (°C)
    unit: °C
    min: -30
    max: 50
    max_change_per_hour: 12
    stale_after: 8
  humidity: {column: Air humidity (%), unit: "%", min: 0, max: 100, stale_after: 24}
  wind_speed: {column: Windspeed (km/h), unit: km/h, min: 0, max: 200, stale_after: 24}
