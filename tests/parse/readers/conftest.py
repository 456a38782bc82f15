import pytest

from mapslake.parse.readers import read_table
from mapslake.registry.reading import ReadSpec


def _read(path, name, wanted, keys):
    sought = [[headers] if isinstance(headers, str) else headers for headers in wanted]
    return read_table(path, name, ReadSpec(**keys), sought)


@pytest.fixture
def read(tmp_path):
    """Read made-up content from a file whose name says nothing of its format."""

    def read_content(content, *wanted, **keys):
        path = tmp_path / "stored"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return _read(path, "sample", wanted, keys)

    return read_content


@pytest.fixture
def read_real(shared):
    return lambda name, *wanted, **keys: _read(shared / "data" / name, name, wanted, keys)
