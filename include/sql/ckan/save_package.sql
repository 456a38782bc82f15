-- Records what CKAN now holds for a table.
INSERT INTO datastore.ckan_packages (dataset, fingerprint, release_hash, url)
VALUES (%s, %s, %s, %s)
ON CONFLICT (dataset) DO UPDATE
SET fingerprint = excluded.fingerprint, release_hash = excluded.release_hash, url = excluded.url,
    synced_at = now()
