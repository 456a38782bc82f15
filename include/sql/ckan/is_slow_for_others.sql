-- Whether CKAN lately timed out, but not on this dataset. So in a run of many datasets only one
-- waits for a slow CKAN, and that one finds out when it is well again.
SELECT NOT bool_or(dataset = %(dataset)s)
FROM quality.catalog_faults
WHERE catalog = 'ckan' AND is_timeout AND last_seen_at > now() - interval '15 minutes'
