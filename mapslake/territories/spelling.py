"""Forms of a name or code under which its usual spellings are equal."""

import re
import unicodedata

_APOSTROPHES = str.maketrans(dict.fromkeys("`´‘’ʼ\u0300\u0301", "'"))
_LINKING_WORD = re.compile(r"a|e|ed|d|di|in|con|su|(a|da|de|ne|su)(l|ll|lla|lle|llo|i|gli)")
_SAINT = re.compile(r"s|ss|san|sant|santa|santo|santi")
_NUMBER = re.compile(r"""(?:="|')?0*([0-9]{1,12})(?:[.,]0+)?"?""")


def fold(text: str) -> str:
    """Keep only letters and digits: `FORLI'` and `Forlì` are `forli`."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()))


def split_words(text: str) -> list[str]:
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return re.findall(r"[a-z0-9]+", plain)


def fold_strictly(text: str) -> str:
    """Keep spaces and a final accent too, which tell Paternò from Paterno."""
    marked = unicodedata.normalize("NFD", text.strip()).translate(_APOSTROPHES)
    return " ".join(split_words(text)) + "'" * marked.endswith("'")


def fold_loosely(text: str) -> str:
    """Drop linking words and shorten saints: `Reggio Emilia`, `S. Giovanni Persiceto`."""
    words = [word for word in split_words(text) if not _LINKING_WORD.fullmatch(word)]
    words = words or split_words(text)  # Dello is a comune.
    return "".join("s" if _SAINT.fullmatch(word) else word for word in words).replace("j", "i")


def read_number(text: str) -> int | None:
    """Read a code as spreadsheets leave it: `058091`, `58091.0`, `="058091"`."""
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found else None
