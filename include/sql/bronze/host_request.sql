-- Notes a request to a host, with the limit that its entry states unless a stricter one is in force.
UPDATE bronze.hosts
SET requested_at = now(),
    interval_s = CASE WHEN %(is_stated)s THEN %(interval_s)s ELSE interval_s END,
    stated_at = CASE WHEN %(is_stated)s THEN now() ELSE stated_at END
WHERE host = %(host)s;
