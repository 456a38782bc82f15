-- Adds the edition that a record describes and returns its id: the recorded one unless it is taken.
INSERT INTO bronze.batches (
    id, dataset, year, origin, acquired_at, files, record_path, project, uploader, source_type
)
SELECT
    CASE WHEN EXISTS (SELECT FROM bronze.batches WHERE id = %(batch_id)s)
        THEN nextval('bronze.batches_id_seq') ELSE %(batch_id)s END,
    %(dataset)s, %(year)s, %(origin)s, %(acquired_at)s, %(files)s, %(record_path)s,
    %(project)s, %(uploader)s, %(source_type)s
RETURNING id;
