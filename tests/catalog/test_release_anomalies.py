"""Anomalies fire on a changed unit, an emptied column or a collapsed file; not on real IRPEF."""

import pytest

from mapslake.quality.anomalies import find_anomalies
from mapslake.registry.load import Registry
from tests.catalog.releases_support import SPEC, Desk
from tests.support import run


@pytest.fixture
def desk(sample_lake, tmp_path):
    return Desk(sample_lake, tmp_path)


def list_messages(desk):
    return [found.message for found in find_anomalies(desk.lake.db, desk.table.sources[0])]


def test_each_year_is_compared_with_the_one_before_unless_a_break_is_declared(desk):
    desk.deliver([10_000, 20_000, 30_000], year=2021)
    desk.deliver([15_000, 30_000, 45_000], year=2022)
    desk.deliver([15, 30, 45], year=2023)
    desk.deliver([0, 0, 0], year=2024)
    unit, zero = list_messages(desk)
    assert "2023: valore is 1,000.0 times smaller than in 2022" in unit
    assert "2024: valore has gone to zero or empty: 0 figures are left, against 3" in zero
    desk.write_spec(SPEC.replace("unit: EUR", "breaks: {2023: Now in thousands}"))
    assert list_messages(desk) == [zero]


def test_a_revision_is_compared_with_the_edition_before(desk):
    desk.write_spec(blank="suppressed")
    desk.deliver([10, 20, 30], notes=["long" * 100] * 3)
    desk.deliver(["", "", ""])
    size, emptied = list_messages(desk)
    assert "bytes, against 1,2" in size
    assert "against 3 in an earlier edition" in emptied


def test_the_real_irpef_series_has_none(real_lake):
    assert run(real_lake, "mef_irpef") == ""
    spec = Registry(real_lake.settings).get_dataset("mef_irpef")
    assert find_anomalies(real_lake.db, spec) == []
    real_lake.db.execute(
        "UPDATE silver.blocks SET numbers = ARRAY(SELECT unnest(numbers) / 1000)"
        " FROM silver.periods"
        " WHERE id = period_id AND label = '2023' AND series_id = (SELECT series.id FROM"
        " silver.series JOIN silver.variables v ON v.id = variable_id AND name = 'imposta_netta')"
    )
    [found] = find_anomalies(real_lake.db, spec)
    assert found.message.startswith("mef_irpef 2023: imposta_netta is 9")
