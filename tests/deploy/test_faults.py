import pytest

from benchmarks.faults import STRIKES, run_faults

pytestmark = pytest.mark.services


def test_a_plain_rerun_puts_each_kind_of_fault_right(tmp_path):
    outcome = run_faults(tmp_path, count=2 * len(STRIKES), seed=2)
    assert outcome.faults == dict.fromkeys(STRIKES, 2)
    assert outcome.problems == []
    assert outcome.partial_readings == 0 < outcome.readings
