"""The files of a new project folder."""

import json
from pathlib import Path

from mapslake.errors import MapslakeError
from mapslake.registry.schema import build_schema
from mapslake.settings import PROJECT_MARKER

SCHEMA = "registry/schema.json"
EDITOR_SETTINGS = {"yaml.schemas": {f"./{SCHEMA}": "registry/*/[!_]*.yaml"}}
FILES = {
    PROJECT_MARKER: "# Marks a mapslake project. Commands run in this folder use its lake/,\n"
    "# and add its registry/, soda_checks/ and dags/ to those that ship with mapslake.\n",
    ".gitignore": "/lake/\n/.demo/\n__pycache__/\n",
    ".vscode/settings.json": json.dumps(EDITOR_SETTINGS, indent=2) + "\n",
    "registry/README.md": "One spec for each dataset, as `<source>/<dataset>.yaml`. "
    "Each becomes a DAG.\n",
    "soda_checks/README.md": "A dataset's own Soda checks, beyond those made from its spec.\n",
    "dags/README.md": "Your own Airflow DAGs. Those of datasets come from registry/.\n",
}


def make_project(folder: Path) -> None:
    """Write what is missing, and bring the schema up to date. The user's files are kept."""
    try:
        for name, text in FILES.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.write_text(text, encoding="utf-8")
        (folder / SCHEMA).write_text(json.dumps(build_schema(), indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise MapslakeError(
            f"Cannot write {error.filename}: {error.strerror}. Choose another folder."
        ) from None
