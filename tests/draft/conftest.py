"""One lake with the real territories, and a way to draft a spec and run it unedited."""

from dataclasses import replace
from itertools import count

import pytest

from mapslake.draft.preview import list_obstacles
from mapslake.draft.spec import draft_spec
from mapslake.lake import open_lake
from mapslake.registry.load import load_spec
from tests.bronze.conftest import site  # noqa: F401

_NUMBERS = count()


@pytest.fixture(scope="package")
def lake(copy_lake, real_foundation, tmp_path_factory):
    with copy_lake(real_foundation) as settings:
        registry = tmp_path_factory.mktemp("project") / "registry"
        with open_lake(replace(settings, mirror=None, registry=registry)) as lake:
            yield lake


@pytest.fixture
def new(lake):
    """Draft a spec into the lake's registry. The result's `spec` is what its YAML says."""

    def new(origin, lake=lake, **options):
        target = lake.settings.registry / "test" / f"draft{next(_NUMBERS)}.yaml"
        draft = draft_spec(lake, str(origin), target, **options)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(draft.text, encoding="utf-8")
        written = load_spec(target)
        assert written.model_dump() == draft.spec.model_dump()
        draft.spec, draft.obstacles = written, "\n".join(list_obstacles(draft))
        return draft

    return new


@pytest.fixture
def new_from(new, tmp_path):
    def new_from(*lines, name="sample.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return new(tmp_path / name)

    return new_from
