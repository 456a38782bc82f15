"""A CKAN that is down, slow or wrongly set up never stops a load. These need no real CKAN."""

import logging
import re
import socket
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from mapslake.catalog import remote
from mapslake.catalog.ckan import sync
from mapslake.catalog.ckan.vocabularies import EU, FREQUENCIES, THEMES, find_theme
from mapslake.pipeline.report import Request
from mapslake.registry.licences import OPEN_LICENCES
from mapslake.registry.spec import DatasetSpec
from mapslake.settings import Settings
from tests.catalog.releases_support import Desk
from tests.support import query

TOKEN = "a-secret-token"


@pytest.fixture
def desk(sample_lake, tmp_path):
    desk = Desk(sample_lake, tmp_path)
    desk.write_spec(publish="auto")
    return desk


@pytest.fixture
def trickling_url():
    """A server whose answer never ends, so that no socket's timeout would fire."""
    done = threading.Event()

    def serve():
        with suppress(OSError), server.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n")
            while not done.wait(0.05):
                connection.sendall(b" ")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        done.set()


def test_data_loads_and_the_fault_is_kept_without_the_token(desk, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("mapslake"), "propagate", True)
    with socket.socket() as closed, caplog.at_level(logging.DEBUG):
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        desk.configure(ckan_url=f"http://{address}", ckan_token=TOKEN)
        desk.deliver([10, 20, 30])
        assert query(desk.lake, "SELECT sum(valore) FROM gold.test_figures") == [(60,)]
        assert "cannot be reached" in desk.faults
        desk.configure(ckan_token=f"{TOKEN}\nmore")
        desk.run_idle()
        assert "MAPSLAKE_CKAN_TOKEN" in desk.faults
        desk.configure(ckan_url=f"http://me:{TOKEN}@{address}")
        assert "MAPSLAKE_CKAN_URL" in sync.sync_ckan(desk.lake)[desk.name]
        assert "CKAN may still show it" in str(desk.retract().failures)
    assert "cannot be reached" in caplog.text
    assert TOKEN not in caplog.text + desk.faults


def test_only_one_dataset_of_a_run_waits_for_a_slow_ckan(desk, trickling_url, monkeypatch):
    monkeypatch.setattr(remote, "RUN_ALLOWANCE_S", 0.5)
    monkeypatch.setattr(Request, "name_run", lambda request: replace(request, run_id="one"))
    desk.configure(ckan_url=trickling_url, ckan_token=TOKEN)
    desk.deliver([10, 20, 30])
    assert "too slow" in desk.faults
    other = Desk(desk.lake, desk.folder, "test_other")
    other.write_spec(publish="auto")
    other.deliver([1, 2, 3])
    assert "Not tried" in other.faults


def test_the_servers_in_use_share_under_five_seconds():
    urls = {f"{name}_url": "http://127.0.0.1" for name in remote.ALLOWANCES_S}
    every = Settings(data=Path(), **urls)
    assert sum(remote.find_allowance(every, name) for name in remote.ALLOWANCES_S) < 5
    assert remote.find_allowance(Settings(data=Path(), ckan_url=every.ckan_url), "ckan") == 4


def test_every_code_is_in_the_national_vocabularies(shared):
    folder = shared / "contracts" / "dcat" / "vocabularies"
    mapping = (folder / "theme-subtheme-mapping.csv").read_text()
    for words in THEMES.values():
        theme, subtheme = find_theme(words.split()[0])
        assert theme == f"{EU}data-theme/HEAL" or re.search(f'"{theme}",.*"{subtheme}"', mapping)
    licences = (folder / "licences.ttl").read_text()
    assert all(f"\n<{licence.iri}>" in licences for licence in OPEN_LICENCES)
    assert set(FREQUENCIES) == set(get_args(DatasetSpec.model_fields["frequency"].annotation))
    assert find_theme("economy/income/taxes")[1] == "http://eurovoc.europa.eu/100206"
    assert find_theme("health/medicines/spending") == (f"{EU}data-theme/HEAL", None)
