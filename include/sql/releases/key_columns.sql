-- The columns of a gold table's primary key.
SELECT attname
FROM pg_index
JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
WHERE indrelid = to_regclass(format('gold.%%I', %(table)s::text)) AND indisprimary
