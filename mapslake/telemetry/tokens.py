"""Tokens that let a client read its own project. Only their hashes are stored."""

import hashlib
import re
import secrets

from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.registry.telemetry import PROJECT_NAME


def require_project_name(project: str) -> str:
    if not re.fullmatch(PROJECT_NAME, project):
        raise MapslakeError(
            f"{project!r} cannot name a project. Use up to 63 lower-case letters, digits, _ and -."
        )
    return project


def create_token(db: Connection, project: str) -> str:
    token = f"mlt_{secrets.token_urlsafe(32)}"
    db.execute(
        "INSERT INTO private.project_tokens VALUES (%s, %s)",
        [_hash(token), require_project_name(project)],
    )
    return token


def revoke_tokens(db: Connection, project: str) -> int:
    """Return how many tokens the project had."""
    return db.execute("DELETE FROM private.project_tokens WHERE project = %s", [project]).rowcount


def find_token_project(db: Connection, token: str) -> str | None:
    """Return the one project that a token may read, or None. Needs the writer's connection."""
    query = "SELECT project FROM private.project_tokens WHERE sha256 = %s"
    return fetch_value(db, query, [_hash(token)])


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
