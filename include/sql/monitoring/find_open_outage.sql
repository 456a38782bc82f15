-- When a channel was told of the outage that more jobs would merely join: one of the last day,
-- or one since which no source has answered.
SELECT max(sent_at)
FROM private.sent_alerts
WHERE channel = %s AND kind = 'outage'
HAVING max(sent_at) > now() - interval '1 day'
    OR max(sent_at) > (SELECT coalesce(max(checked_at), '-infinity') FROM private.source_checks)
