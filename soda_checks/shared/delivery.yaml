# The checks that every delivery of telemetry passes. `figures` has a row per tag and device.
dataset: batch/main/figures
columns: []
checks:
  - failed_rows:
      name: Has values
      qualifier: has_values
      attributes: {metric: completeness}
      query: |
        SELECT 'No cell of the delivery became a value. Check the files, and the spec''s tags.'
        WHERE NOT EXISTS (SELECT 1 FROM figures WHERE value_count > 0)
  - failed_rows:
      name: Every row has a valid time and valid values
      qualifier: rejected
      attributes: {metric: validity}
      query: |
        SELECT concat(file_name, ', row ', row_number, ': ', reason)
        FROM left_out, counts
        WHERE outcome = 'rejected'
          AND 100.0 * rows_rejected > max_rejected_pct * (rows_rejected + rows_loaded)
        ORDER BY file_name, row_number
  - failed_rows:
      name: Every column and tag is in the spec
      qualifier: mapped
      attributes: {metric: completeness}
      threshold: {level: warn}
      query: |
        SELECT concat(file_name, ': ', reason) FROM left_out WHERE row_number IS NULL
  - failed_rows:
      name: One value per tag and instant
      qualifier: unique
      attributes: {metric: uniqueness}
      threshold: {level: warn}
      query: |
        SELECT concat(file_name, ', row ', row_number, ': ', reason)
        FROM left_out
        WHERE reason LIKE '%another row''s value stands.'
