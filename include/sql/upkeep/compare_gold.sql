-- Up to five codes and years at which a gold table and the temporary table `expected` differ.
SELECT ARRAY(
    SELECT DISTINCT codice_istat || ' in ' || anno
    FROM {table} AS found
    FULL JOIN expected USING ({key})
    GROUP BY {key}
    HAVING count(*) > 1 OR bool_or(ROW(found.*) IS DISTINCT FROM ROW(expected.*))
    ORDER BY 1
    LIMIT 5
)
