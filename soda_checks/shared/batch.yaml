# The checks that every batch passes. Each query returns a sentence per problem, for the log.
dataset: batch/main/figures
columns: []
checks:
  - failed_rows:
      name: Has rows
      qualifier: has_rows
      attributes: {metric: completeness}
      query: |
        SELECT 'No row of the file became a figure. Check the file, and the spec''s filters.'
        WHERE NOT EXISTS (SELECT 1 FROM figures)
  - failed_rows:
      name: Every row has a known territory and valid values
      qualifier: rejected
      attributes: {metric: validity}
      query: |
        SELECT concat(file_name, ', row ', row_number, ': ', reason, ' ' || nullif(suggestion, ''))
        FROM left_out, limits
        WHERE outcome = 'rejected' AND rejected_pct > max_rejected_pct
        ORDER BY file_name, row_number
  - failed_rows:
      name: One row per territory and period
      qualifier: unique
      attributes: {metric: uniqueness}
      query: |
        SELECT concat(
            any_value(codice_istat), ' ', any_value(denominazione), ' has ', count(*), ' rows for ',
            any_value(period), ': ', any_value(file_name), ', rows ',
            array_to_string(list(row_number ORDER BY row_number)[:10], ', '),
            '. Correct the file, or say in the spec how the rows differ or that they add up.')
        FROM figures
        GROUP BY _key
        HAVING count(*) > 1
        ORDER BY min(row_number)
  - failed_rows:
      name: Coverage
      qualifier: coverage
      attributes: {metric: completeness}
      query: |
        SELECT format(
            '{} has {:,} of {:,} territories ({:.1f}%); the spec asks for {:g}%. If the file is '
            || 'cut short, get a whole one; if it is right, set territory.covers or checks.coverage.',
            period, covered_count, expected_count, 100.0 * covered_count / expected_count, min_coverage_pct)
        FROM periods, limits
        WHERE 100.0 * covered_count < min_coverage_pct * expected_count
        ORDER BY period
  - failed_rows:
      name: Row count against the last edition
      qualifier: row_loss
      attributes: {metric: consistency}
      query: |
        SELECT format(
            '{} has {:,} rows; its last edition had {:,}, and at most {:g}% may go. If the file is '
            || 'cut short, get a whole one; if it is right, raise checks.max_row_loss.',
            period, row_count, last_row_count, max_row_loss_pct)
        FROM periods, limits
        WHERE 100.0 * (last_row_count - row_count) > max_row_loss_pct * last_row_count
        ORDER BY period
  - failed_rows:
      name: Columns have values
      qualifier: filled
      attributes: {metric: completeness}
      query: |
        SELECT format(
            '{} has a value in {:.1f}% of the rows. If that is right, set its completeness to {:.0f}.',
            variable, filled_pct, floor(filled_pct))
        FROM variables
        WHERE coalesce(filled_pct < min_filled_pct, filled_pct = 0)
  - failed_rows:
      name: Rows add up to the publisher's totals
      qualifier: totals
      attributes: {metric: consistency}
      query: |
        SELECT format(
            '{}, row {}: the total of {} is {:,.2f}, but its rows add up to {:,.2f}. Look for a lost '
            || 'or misread row; if the publisher rounds, raise checks.total_tolerance.',
            file_name, row_number, variable, printed, added)
        FROM totals, limits
        WHERE abs(added - printed) > abs(printed) * total_tolerance_pct / 100 + 1e-6
          AND (added > printed OR NOT has_gaps)
        ORDER BY file_name, row_number
