"""What a header says about its column, and the name that it gives a variable."""

import re
from collections.abc import Collection

from mapslake.registry.spec import RESERVED_COLUMNS
from mapslake.territories.spelling import split_words

MAX_NAME_LENGTH = 56
_SIGNS = {"%": " pct ", "€": " euro ", "<": " sotto ", ">": " oltre ", "²": "2"}

CODE = r"cod(ic[ei]|e)?|cod(ice|com|prov|reg|rip|istat|cat)\w*|istat\w*|pro ?com|nuts\d?"
LONGITUDE = r"lon|long|lng|longitud(e|ine)"
LATITUDE = r"lat|latitud(e|ine)"
ADDRESS = r"indirizzo|address|street|ubicazione"
# Only near the start or the end: "Popolazione ISTAT" and "Utenti web" are figures.
_IDENTIFIER = (
    rf"^({CODE}|{ADDRESS}|id|den|url|sito|e?mail|pec|telefono|fax|partita iva|piva|shape|unnamed)"
    rf"|^(\w+ )?(cod|codice|sigla|progressivo|denominazione|nome|{LONGITUDE}|{LATITUDE})"
    r"|(id|cod|code|name)$|^(fid|objectid|gid|idente|idimpianto|nr|cap|[xy])$"
    r"|^(point|coord\w*) [xy]|^[xy] (ed50|wgs84|utm\w*)"
    r"|^(comune|provincia|regione|ripartizione( geografica)?|stato)$"
)
_LINKING_WORD = re.compile(r"a|e|ed|il|la|le|l|i|in|di|d|da|(a|da|de|ne)(l|ll|lla|lle|i|gli)")


def list_words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header).translate(str.maketrans(_SIGNS))
    return split_words(re.sub(r"(?<=\d)\+", " e oltre ", spaced))


def mentions(header: str, words: str) -> bool:
    """Say whether a header has whole words that fit a pattern, whatever its case or accents."""
    return bool(re.search(rf"\b(?:{words})\b", " ".join(list_words(header))))


def is_identifier(header: str) -> bool:
    """Say whether a header is that of a code, a name, an address or a coordinate."""
    return mentions(header, _IDENTIFIER)


def name_variable(header: str, taken: Collection[str] = ()) -> str:
    """Return a header in snake case, as a name that gold accepts beside those taken."""
    words = list_words(header) or ["valore"]
    if words[0][0].isdigit():
        words.insert(0, "valore")
    if len("_".join(words)) > MAX_NAME_LENGTH:
        words[1:] = [word for word in words[1:] if not _LINKING_WORD.fullmatch(word)]
    # Long headers differ at their start or at their end, so the words before the end go.
    while len("_".join(words)) > MAX_NAME_LENGTH and len(words) > 2:
        del words[max(1, len(words) - 3)]
    stem = name = "_".join(words)[:MAX_NAME_LENGTH]
    used, number = {*RESERVED_COLUMNS, *taken}, 1
    while {name, f"{name}_status", name.removesuffix("_status")} & used:
        number += 1
        name = f"{stem[: MAX_NAME_LENGTH - 4]}_{number}"
    return name
