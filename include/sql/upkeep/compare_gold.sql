-- Up to five codes and years at which a gold table and the temporary table `expected` differ.
SELECT ARRAY(
    SELECT DISTINCT codice_istat || ' in ' || anno
    FROM (
        (TABLE {table} EXCEPT ALL TABLE expected)
        UNION ALL
        (TABLE expected EXCEPT ALL TABLE {table})
    ) AS differing
    ORDER BY 1
    LIMIT 5
)
