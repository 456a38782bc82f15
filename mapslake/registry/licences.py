"""The open licences under which a release may be published. Any other is unknown or closed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_NATIONAL_LIST = "https://w3id.org/italia/controlled-vocabulary/licences/"


@dataclass(frozen=True)
class Licence:
    name: str
    code: str
    """In the Italian list, where A1 is public domain, A2 attribution and A3 share-alike.
    A licence that the list lacks has the code of its family."""

    @property
    def iri(self) -> str:
        return _NATIONAL_LIST + self.code

    @property
    def is_share_alike(self) -> bool:
        return self.code.startswith("A3")


# The most demanding first.
OPEN_LICENCES = (
    Licence("CC-BY-SA-4.0", "A31_CCBYSA40"),
    Licence("CC-BY-SA-3.0", "A32_CCBYSA30"),
    Licence("CC-BY-SA-3.0-IT", "A33_CCBYSA30IT"),
    Licence("IODL-1.0", "A39_IODL10"),
    Licence("ODbL-1.0", "A310_ODBL"),
    Licence("EUPL-1.2", "A3_ShareAlike"),
    Licence("CC-BY-4.0", "A21_CCBY40"),
    Licence("CC-BY-3.0-IT", "A23_CCBY30IT"),
    Licence("CC-BY-3.0", "A22_CCBY30"),
    Licence("CC-BY-2.5-IT", "A25_CCBY25IT"),
    Licence("IODL-2.0", "A29_IODL20"),
    Licence("ODC-By-1.0", "A210_ODCBY"),
    Licence("CC-BY", "A2_Attribution"),
    Licence("CC0-1.0", "A11_CCO10"),
    Licence("PDDL-1.0", "A12_PDDL"),
    Licence("public-domain", "A1_PublicDomain"),
)


def find_licence(text: str) -> Licence | None:
    """Ignores case and punctuation: `cc by 4.0` is CC-BY-4.0."""
    wanted = {"cc0": "cc010"}.get(_squeeze(text), _squeeze(text))
    return next((licence for licence in OPEN_LICENCES if _squeeze(licence.name) == wanted), None)


def combine_licences(licences: Iterable[Licence]) -> Licence | None:
    """Return the most demanding, or None if two of them each demand to be kept."""
    distinct = sorted(set(licences), key=OPEN_LICENCES.index)
    return None if sum(licence.is_share_alike for licence in distinct) > 1 else distinct[0]


def _squeeze(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
