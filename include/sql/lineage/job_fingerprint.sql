-- Changes whenever the lake has something new to tell OpenMetadata about a job.
SELECT md5(concat_ws('|',
    %(settings)s::text,
    (SELECT string_agg(concat(id, status, processed_at), '' ORDER BY id)
     FROM bronze.batches WHERE dataset = ANY (%(datasets)s)),
    (SELECT max(id) FROM quality.check_results WHERE dataset = ANY (%(datasets)s)),
    (SELECT concat(count(*), max(built_at)) FROM silver.gold_builds WHERE dataset = ANY (%(datasets)s)),
    (SELECT fingerprint FROM silver.telemetry_builds WHERE dataset = %(job)s),
    (SELECT string_agg(release_hash, '' ORDER BY dataset)
     FROM datastore.ckan_packages WHERE dataset = ANY (%(datasets)s)),
    (SELECT concat(max(id), (SELECT count(*) FROM silver.variables WHERE weight_kind IS NOT NULL))
     FROM silver.foundation_builds WHERE %(job)s = 'foundation')
));
