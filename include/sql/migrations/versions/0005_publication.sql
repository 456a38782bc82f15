-- Releases, what stewards decided about them, and how the catalogues stand.
-- In these tables `dataset` names a gold table: a dataset's own, or a mart.

-- Descriptions that a steward wrote in OpenMetadata. They replace the spec's in CKAN.
CREATE TABLE datastore.descriptions (
    dataset text,
    column_name text,  -- '' for the table itself
    description text NOT NULL,
    PRIMARY KEY (dataset, column_name)
);

-- What a catalogue has failed to take. The next success deletes the row.
CREATE TABLE quality.catalog_faults (
    catalog text,
    dataset text,
    message text NOT NULL,
    first_seen_at timestamptz NOT NULL DEFAULT now(),
    last_seen_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (catalog, dataset)
);

CREATE TABLE datastore.decisions (
    record_path text PRIMARY KEY,  -- this row's immutable twin in bronze storage
    dataset text NOT NULL,
    release_hash text NOT NULL,
    verdict text NOT NULL CHECK (verdict IN ('approved', 'rejected', 'withdrawn')),
    decided_by text NOT NULL,
    decided_at timestamptz NOT NULL,
    reason text NOT NULL,
    release json NOT NULL  -- its columns, editions, checks and anomalies, as they were shown
);
CREATE INDEX ON datastore.decisions (dataset, decided_at);

-- The one release of each table that may be public. A withdrawal brings back no older one.
CREATE VIEW datastore.approved_releases AS
SELECT * FROM (
    SELECT DISTINCT ON (dataset) *
    FROM datastore.decisions
    WHERE verdict <> 'rejected'
    ORDER BY dataset, decided_at DESC
) AS latest
WHERE verdict = 'approved';

-- The last time that `publish: auto` looked at each table.
CREATE TABLE datastore.auto_reviews (
    dataset text PRIMARY KEY,
    fingerprint text NOT NULL,
    held_because text,
    reviewed_at timestamptz NOT NULL DEFAULT now()
);

-- What CKAN was last seen to hold. A cache: losing it costs one comparison.
CREATE TABLE datastore.ckan_packages (
    dataset text PRIMARY KEY,
    fingerprint text NOT NULL,
    release_hash text,  -- null once it is taken down
    url text NOT NULL,
    synced_at timestamptz NOT NULL DEFAULT now()
);
