-- How each dataset stands, judged by the latest edition of each of its years.
SELECT
    dataset,
    count(*) FILTER (WHERE status = 'loaded') AS loaded,
    count(*) FILTER (WHERE status NOT IN ('loaded', 'failed')) AS pending,
    count(*) FILTER (WHERE status = 'failed') AS failed,
    to_char(max(acquired_at), 'YYYY-MM-DD HH24:MI') AS newest_edition,
    string_agg(split_part(error_message, E'\n', 1), E'\n' ORDER BY year)
        FILTER (WHERE status = 'failed') AS errors
FROM datastore.standing_batches
GROUP BY dataset
ORDER BY dataset;
