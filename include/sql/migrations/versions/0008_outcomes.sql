-- What became of each edition. Each of these has an immutable twin in bronze storage.
ALTER TABLE bronze.batches
    ADD COLUMN accepted_at timestamptz,  -- when it first entered silver
    ADD COLUMN retracted_at timestamptz,
    ADD COLUMN retracted_by text,
    ADD COLUMN retraction_reason text;
