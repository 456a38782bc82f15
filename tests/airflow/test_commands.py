import json
import os
import subprocess
import sys
from pathlib import Path

from mapslake.airflow import processes

MAPSLAKE = Path(sys.executable).with_name("mapslake")
SLEEP = [sys.executable, "-c", "import time; time.sleep(120)"]


def mapslake(*arguments, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [MAPSLAKE, *arguments]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def test_init_makes_a_project_that_commands_find_from_inside(tmp_path):
    project = tmp_path / "my project"
    assert mapslake("init", project).returncode == 0
    assert "variables" in json.dumps(json.loads((project / "registry/schema.json").read_text()))
    status = mapslake("status", cwd=project / "dags").stdout
    assert str(project / "lake") in status
    assert "Airflow    stopped" in status
    assert not (project / "lake").exists()


def test_init_keeps_the_users_files_and_explains_a_folder_it_cannot_make(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert mapslake("init", tmp_path).returncode == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"
    refused = mapslake("init", tmp_path / ".gitignore")
    assert refused.returncode == 1
    assert "Choose another folder" in refused.stderr


def test_down_stops_an_orphan_but_not_the_heir_of_a_stale_process_id(tmp_path):
    home = tmp_path / "airflow"
    home.mkdir()
    orphan = subprocess.Popen(SLEEP, env=os.environ | {processes.MARK: str(home)})
    stranger = subprocess.Popen(SLEEP, env=os.environ | {processes.MARK: f"{home}2"})
    try:
        (home / "scheduler.pid").write_text(str(stranger.pid))
        assert not processes.is_running(home, "scheduler")
        assert mapslake("down", MAPSLAKE_DATA=tmp_path).returncode == 0
        assert (orphan.poll(), stranger.poll()) == (-15, None)
    finally:
        for process in (orphan, stranger):
            process.kill()
            process.wait()


def test_status_lists_what_is_loaded_and_keeps_the_database_password_to_itself(sample_lake):
    settings = sample_lake.settings
    status = mapslake(
        "status", MAPSLAKE_DATA=settings.data, MAPSLAKE_DATABASE_URL=settings.database_url
    )
    assert "istat_territori_1991,1,0,0," in status.stdout
    assert sample_lake.db.info.password not in status.stdout
