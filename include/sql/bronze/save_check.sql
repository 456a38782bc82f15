-- Remembers what the source has just said about an edition.
INSERT INTO private.source_checks (batch_id, checked_at, entries_hash, has_signal, conditions)
VALUES (%s, now(), %s, %s, %s)
ON CONFLICT (batch_id) DO UPDATE
SET checked_at = excluded.checked_at, entries_hash = excluded.entries_hash,
    has_signal = excluded.has_signal, conditions = excluded.conditions;
