-- Adds the tags that a project lacks, and returns the name and id of all those asked for.
WITH known AS (
    SELECT name, id FROM silver.tags
    WHERE dataset = %(dataset)s AND project = %(project)s AND name = ANY (%(names)s::text[])
), added AS (
    INSERT INTO silver.tags (dataset, project, name)
    SELECT %(dataset)s, %(project)s, name
    FROM (SELECT unnest(%(names)s::text[]) EXCEPT SELECT name FROM known) AS lacking (name)
    RETURNING name, id
)
TABLE known UNION ALL TABLE added
