"""Placeholders in addresses and file names, and addresses without their credentials."""

import re
from datetime import date

YEAR = re.compile(r"\{(year|yy)([+-]\d{1,2})?\}")
_TODAY = re.compile(r"\{today(?::([^{}]+))?\}")
_USER = re.compile(r"(?<=://)[^/?#\s]*@")
_SECRET = re.compile(
    r"(?i)([?&;][\w.-]*(?:key|token|secret|passw(?:or)?d|pwd|pass|sig|signature|auth|credentials?"
    r"|sess(?:ion)?_?id)=)[^&#?\s]+"
)


def fill(template: str, year: int | None = None, part: str | None = None) -> str:
    """Replace `{year}`, `{yy}` (either with an offset, `{year+1}`), `{part}` and `{today}`."""

    def write_year(match: re.Match[str]) -> str:
        if year is None:
            return match[0]
        return str(year + int(match[2] or 0))[-2 if match[1] == "yy" else 0 :]

    text = _TODAY.sub(lambda match: date.today().strftime(match[1] or "%d/%m/%Y"), template)
    text = YEAR.sub(write_year, text)
    return text if part is None else text.replace("{part}", part)


def redact(text: str) -> str:
    """Remove user, password and tokens from the addresses in a text."""
    return _SECRET.sub(r"\1***", _USER.sub("", text))
