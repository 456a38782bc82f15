-- What the acceptance criteria measure, for some datasets.
WITH lists AS (
    -- Most blocks of a load name the same territories.
    SELECT territory_ids, opened_by, count(*) AS block_count
    FROM silver.blocks
    WHERE closed_by IS NULL
      AND period_id = ANY (ARRAY(SELECT id FROM silver.periods WHERE dataset = ANY (%(datasets)s)))
    GROUP BY territory_ids, opened_by
), figures AS (
    SELECT unnest(territory_ids) AS territory_id, opened_by, block_count AS cell_count FROM lists
), logged_loads AS (
    SELECT load.id
    FROM silver.loads AS load
    JOIN bronze.ingestion_log AS log ON log.batch_id = load.batch_id AND log.file_path IS NOT NULL
), standing_comuni AS (
    -- By the events alone: every comune that has not ended, or has come back since.
    SELECT id
    FROM silver.territories AS comune
    WHERE type_code = 'comune'
      AND NOT EXISTS (
          SELECT FROM silver.territory_relationships AS ending
          WHERE ending.predecessor_id = comune.id
            AND ending.relationship_type IN ('merger', 'incorporation')
            AND NOT EXISTS (
                SELECT FROM silver.territory_relationships AS rebirth
                WHERE rebirth.successor_id = comune.id AND rebirth.event_date > ending.event_date
            )
      )
)
SELECT
    (
        SELECT count(*) FROM standing_comuni
        WHERE id IN (SELECT territory_id FROM silver.territory_identifiers WHERE scheme = 'istat' AND valid_to IS NULL)
    ),
    (SELECT count(*) FROM standing_comuni),
    coalesce(sum(cell_count), 0)::bigint,
    coalesce(sum(cell_count) FILTER (WHERE territory_id IN (SELECT id FROM silver.territories)), 0)::bigint,
    coalesce(sum(cell_count) FILTER (WHERE opened_by IN (SELECT id FROM logged_loads)), 0)::bigint,
    (
        SELECT coalesce(extract(epoch FROM now() - min(coalesce(processed_at, acquired_at))) / 3600, 0)::float8
        FROM bronze.batches
        WHERE dataset = ANY (%(datasets)s) AND status IN ('downloaded', 'parsed', 'checked')
    )
FROM figures
