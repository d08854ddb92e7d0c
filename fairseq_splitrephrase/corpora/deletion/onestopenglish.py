"""OneStopEnglish (Vajjala and Lučić 2018): news articles, and their versions for learners."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from ...errors import InputError
from ..archives import members
from .records import Document, DocumentPair, Paragraphs, paragraphs_of

# Their elementary files hold other articles.
_MISPAIRED = ("Royal Baby", "WNL Arctic Ramadan", "WNL The millenials")


def read_onestopenglish(paths: Sequence[Path]) -> Iterator[DocumentPair]:
    """Each advanced article with its elementary version."""
    levels: dict[str, dict[str, Paragraphs]] = {"adv": {}, "ele": {}}
    for member in members(paths, "*-adv.txt", "*-ele.txt"):
        name, _, level = PurePath(member.name.removesuffix(".gz")).stem.rpartition("-")
        if level not in levels:
            raise InputError(f"{member.name}: expected a name that ends in -adv.txt or -ele.txt")
        # Some files have a PDF's ligatures.
        lines = (unicodedata.normalize("NFKC", line) for line in member.lines())
        levels[level][name] = paragraphs_of(lines)
    if lone := sorted(levels["adv"].keys() ^ levels["ele"].keys()):
        raise InputError(f"the article {lone[0]} needs both an -adv.txt and an -ele.txt file")
    for name, paragraphs in sorted(levels["adv"].items()):
        if name not in _MISPAIRED:
            yield DocumentPair(Document(name, paragraphs), levels["ele"][name])
