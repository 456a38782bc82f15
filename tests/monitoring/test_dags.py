"""The integrity DAG under the real scheduler."""

import pytest

from mapslake.lake import open_lake
from tests.support import query

pytestmark = pytest.mark.services

FAILED = (
    "SELECT name, measured FROM quality.check_results WHERE dataset = 'integrity'"
    " AND outcome = 'failed'"
)


def run_integrity(client):
    return client.wait_for_run("integrity", client.trigger("integrity"), timeout_s=300)["state"]


def test_the_integrity_dag_fails_while_a_comune_has_two_names(airflow):
    client = airflow.log_in()
    assert run_integrity(client) == "success"
    with open_lake(airflow.settings) as lake:
        lake.db.execute(
            "INSERT INTO silver.territory_names (territory_id, name, name_type, valid_from)"
            " SELECT id, 'Twin', 'official', '2025-01-01' FROM silver.territories"
            " WHERE label = 'Poggio Esempio'"
        )
        try:
            assert run_integrity(client) == "failed"
        finally:
            lake.db.execute("DELETE FROM silver.territory_names WHERE name = 'Twin'")
        assert query(lake, FAILED) == [("overlapping_names", 1)]
        state = "SELECT error_message FROM datastore.stage_states WHERE job = 'integrity'"
        assert "overlapping_names" in query(lake, state)[0][0]
