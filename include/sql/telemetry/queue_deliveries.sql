-- Sends back to the start the deliveries that need processing. Unlike editions, all of them count.
UPDATE bronze.batches
SET status = 'downloaded', fingerprint = %(fingerprint)s, failed_stage = NULL, error_message = NULL
WHERE dataset = %(dataset)s AND status <> 'retracted' AND CASE
    WHEN status IN ('downloaded', 'parsed', 'checked') THEN true
    WHEN status = 'loaded' THEN %(replay)s OR fingerprint IS DISTINCT FROM %(fingerprint)s
    WHEN %(is_offline)s THEN false
    -- A bad delivery fails once, and again only if it is sent again or the spec changes.
    WHEN %(uploads)s::text[] <> '{}' THEN
        project = %(project)s AND ARRAY(SELECT jsonb_array_elements(files) ->> 'sha256') <@ %(uploads)s::text[]
    ELSE fingerprint IS DISTINCT FROM %(fingerprint)s
END
