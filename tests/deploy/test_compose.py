"""No Docker engine is needed: the files are validated, and the SQL runs on a real server."""

import configparser
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest
import yaml

from mapslake.db.binaries import install_postgres
from mapslake.db.embedded import ADMIN, EmbeddedServer
from mapslake.lake import open_reader
from mapslake.resources import BUNDLED
from mapslake.settings import Settings

pytestmark = pytest.mark.services

DOCKERFILES = [BUNDLED / "Dockerfile", BUNDLED / "deploy/ckan/Dockerfile"]


def copy_project(folder):
    shutil.copy(BUNDLED / "docker-compose.yaml", folder)
    shutil.copytree(BUNDLED / "deploy", folder / "deploy")
    return folder


def make_secrets(folder):
    subprocess.run([sys.executable, folder / "deploy/make_secrets.py"], check=True)
    return dict(line.split("=", 1) for line in (folder / ".env").read_text().split())


def read_config(programs, folder):
    command = [programs / "docker-compose", "--profile", "*", "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={}, capture_output=True, text=True)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("compose"))


@pytest.fixture(scope="module")
def services(programs, project):
    make_secrets(project)
    result = read_config(programs, project)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


def test_nothing_starts_until_secrets_are_made_and_they_are_made_once(programs, project, tmp_path):
    assert "required variable" in read_config(programs, copy_project(tmp_path)).stderr
    first = make_secrets(tmp_path)
    assert make_secrets(tmp_path) == first
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert not set(first.values()) & set(make_secrets(project).values())


def test_every_password_is_a_generated_one(services, project):
    generated = make_secrets(project).values()
    secrets = [
        (name, value)
        for service in services.values()
        for name, value in service.get("environment", {}).items()
        if value and re.search("PASSWORD|SECRET|FERNET|://.*@", f"{name} {value}")
    ]
    assert len(secrets) > 20
    assert [name for name, value in secrets if not any(g in value for g in generated)] == []


def test_ports_are_on_loopback_images_pinned_and_servers_checked(services):
    assert {p["host_ip"] for s in services.values() for p in s.get("ports", ())} == {"127.0.0.1"}
    for name, service in services.items():
        assert "build" in service or re.search(r":v?\d+[.-]\d", service["image"]), name
        assert "healthcheck" in service or name.endswith(("-init", "-keys")), name
        for volume in service.get("volumes", ()):
            assert volume["type"] == "volume" or Path(volume["source"]).is_file(), name


def test_the_dockerfiles_pass_the_linter():
    subprocess.run([Path(sys.executable).with_name("hadolint"), *DOCKERFILES], check=True)


def test_versions_and_plugins_agree_across_files(services):
    values = yaml.safe_load((BUNDLED / "deploy/helm-values.yaml").read_text())
    assert values["airflowVersion"] == version("apache-airflow")
    assert f"-{version('apache-airflow')}-" in DOCKERFILES[0].read_text()
    assert services["worker"]["image"] == f"mapslake:{values['defaultAirflowTag']}"
    ckan = configparser.ConfigParser()
    ckan.read(BUNDLED / "deploy/ckan/ckan.ini")
    plugins = services["ckan"]["environment"]["CKAN__PLUGINS"]
    assert plugins == f"{ckan['app:main']['ckan.plugins']} envvars"


def test_the_first_start_makes_a_database_that_the_lake_can_use(services, tmp_path):
    server = EmbeddedServer(Settings(tmp_path))
    server.start()
    try:
        script = ["-cDROP DATABASE mapslake", "-cDROP ROLE mapslake", "-f-", "-vON_ERROR_STOP=1"]
        subprocess.run(
            [install_postgres() / "bin/psql", *script, server.url(ADMIN)],
            input=(BUNDLED / "deploy/databases.sql").read_bytes(),
            env=os.environ | services["postgres"]["environment"],
            check=True,
        )
        place = "@" + server.url().split("@")[1].split("/")[0]
        url = services["api"]["environment"]["MAPSLAKE_DATABASE_URL"].replace("@postgres", place)
        with open_reader(Settings(tmp_path, database_url=url)) as db:
            assert db.info.user == "mapslake_reader"
        with pytest.raises(psycopg.OperationalError, match="permission denied"):
            psycopg.connect(url, dbname="airflow")
    finally:
        server.stop()
