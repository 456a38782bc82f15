import textwrap
from itertools import count

import pytest

from mapslake.lake import open_lake
from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from tests.support import add_spec, query

_numbers = count(1)


class Feed:
    """A telemetry dataset of made-up samples."""

    def __init__(self, lake, folder, keys):
        self.lake, self.folder, self.name = lake, folder, f"feed{next(_numbers)}"
        self.describe(keys)

    def describe(self, keys):
        text = "kind: telemetry\ntitle: Sample\ntime: time\n" + textwrap.dedent(keys)
        self.lake = add_spec(self.lake, self.folder, text, f"test/{self.name}")
        self.spec = Registry(self.lake.settings).get(f"test_{self.name}")

    def deliver(self, *texts, **request):
        """Run with a file for each text. Return the failures."""
        files = tuple(self.folder / f"file{next(_numbers)}.csv" for _ in texts)
        for file, text in zip(files, texts, strict=True):
            file.write_text(textwrap.dedent(text).lstrip())
        report = run_dataset(self.lake, self.spec, Request(files=files, **request))
        return "\n".join(map(str, report.failures))

    def gold(self, tag="a", project="test", columns="value, flag"):
        statement = f"SELECT {columns} FROM gold.{self.spec.id} WHERE tag = %s AND project = %s"
        return query(self.lake, f"{statement} ORDER BY observed_at", tag, project)

    def values(self, tag="a", project="test"):
        return [value for value, _ in self.gold(tag, project)]

    def deliveries(self, columns="batch_id"):
        statement = f"SELECT {columns} FROM silver.deliveries WHERE dataset = %s ORDER BY batch_id"
        return query(self.lake, statement, self.spec.id)


@pytest.fixture(scope="module")
def lake(copy_lake):
    with copy_lake() as settings, open_lake(settings) as lake:
        yield lake


@pytest.fixture
def make_feed(lake, tmp_path):
    return lambda keys="tags: {a: , b: }", on=lake: Feed(on, tmp_path, keys)
