-- A host's interval between requests, the seconds until its next turn, and until its block ends.
-- A limit binds every dataset on the host, and lapses a week after an entry last stated it.
WITH paced AS (
    SELECT requested_at, blocked_until, greatest(
        %(interval_s)s, CASE WHEN stated_at > now() - interval '7 days' THEN interval_s END
    ) AS interval_s
    FROM bronze.hosts
    WHERE host = %(host)s
)
SELECT
    interval_s,
    least(interval_s, greatest(0, interval_s + extract(epoch FROM requested_at - now())::float8)),
    greatest(0, extract(epoch FROM blocked_until - now())::float8)
FROM paced;
