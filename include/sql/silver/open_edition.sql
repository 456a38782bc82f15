-- Opens an edition of a period that has no current one.
INSERT INTO silver.editions
    (period_id, batch_id, opened_by, geography_date, row_count, covered_count, expected_count, territory_ids)
VALUES (%(period_id)s, %(batch_id)s, %(load_id)s, %(geography_date)s, %(row_count)s,
        %(covered_count)s, %(expected_count)s, %(territory_ids)s::integer[])
ON CONFLICT (period_id) WHERE closed_by IS NULL DO NOTHING
