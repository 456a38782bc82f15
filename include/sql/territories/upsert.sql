-- Adds the territories of the temporary table `built`, and updates those that differ.
INSERT INTO silver.territories AS stored
SELECT * FROM built
ON CONFLICT (id) DO UPDATE
SET (label, valid_from, valid_to, end_reason)
    = (excluded.label, excluded.valid_from, excluded.valid_to, excluded.end_reason)
WHERE stored IS DISTINCT FROM excluded;
