"""Gold tables that join datasets: one file each in include/sql/gold."""
