-- This database's statements by role. Their text stays out: it may quote figures.
SELECT pg_get_userbyid(userid), sum(calls), sum(total_exec_time) / 1000, max(mean_exec_time) / 1000
FROM pg_stat_statements
WHERE dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
GROUP BY userid
