"""Adds to `.env` each secret that docker-compose.yaml requires and that is not there yet."""

import base64
import re
import secrets
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def make_secret(name: str) -> str:
    if name.endswith("FERNET_KEY"):
        return base64.urlsafe_b64encode(secrets.token_bytes(32)).decode()
    if name == "OPENMETADATA_ADMIN_PASSWORD":  # Its rules: every kind of character, at most 56.
        return f"Om1_{secrets.token_hex(16)}"
    return secrets.token_hex(32)


path = ROOT / ".env"
path.touch(mode=0o600)
path.chmod(0o600)
required = re.findall(r"\$\{(\w+):\?", (ROOT / "docker-compose.yaml").read_text())
missing = sorted(set(required) - set(re.findall(r"(?m)^(\w+)=.", path.read_text())))
with path.open("a") as file:
    file.writelines(f"\n{name}={make_secret(name)}\n" for name in missing)
print(f"Added {len(missing)} secrets to {path}.")
