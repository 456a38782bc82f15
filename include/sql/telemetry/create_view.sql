-- A dataset's gold samples as rows. A condition on project or tag unpacks only those tags.
CREATE VIEW {view} AS
SELECT project, tag, observed_at, nullif(number, 'NaN') AS value, silver.name_flag(code) AS flag
FROM (
    SELECT
        tag.project, tag.name AS tag,
        unnest(instants) AS observed_at, unnest(numbers) AS number, unnest(flags) AS code
    FROM silver.tags AS tag
    JOIN silver.sample_chunks AS chunk ON chunk.tag_id = tag.id AND chunk.digest = ANY (tag.gold_chunks)
    WHERE tag.dataset = {dataset}
) AS sample
