"""WebNLG (Gardent et al. 2017): XML entries of triples, each with texts that state them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from xml.etree import ElementTree

from ..errors import InputError
from ..text.tokenisation import letters_and_digits
from .archives import members
from .records import Description, Example, Triple

_SPLIT_FOLDERS = {"train": "train", "dev": "valid", "test": "test"}


def read_webnlg(paths: Sequence[Path]) -> Iterator[Description]:
    for member in members(paths, "*.xml"):
        folders = [part for part in PurePath(member.name).parts[-3:] if part in _SPLIT_FOLDERS]
        split = _SPLIT_FOLDERS[folders[-1]] if folders else "train"
        try:
            root = ElementTree.fromstring("\n".join(member.lines()).strip())
        except ElementTree.ParseError as error:
            raise InputError(f"{member.name}: not XML ({error})") from None
        for entry in root.iter("entry"):
            triples = tuple(_triple(node.text or "", member.name) for node in entry.iter("mtriple"))
            for lex in entry.iter("lex"):
                text = " ".join((lex.findtext("text") or lex.text or "").split())
                if text and triples and lex.get("lang", "en") == "en":
                    yield Description(split, text, triples)


def property_words(name: str) -> str:
    """`birthPlace` as `birth place`. Acronyms keep their case: `ISBN_number` is `ISBN number`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_/]", " ", name).split()
    return " ".join(word if len(word) > 1 and word.isupper() else word.lower() for word in words)


def _triple(text: str, filename: str) -> Triple:
    parts = [part.strip().strip('"') for part in text.split(" | ", 2)]
    if len(parts) != 3 or not all(parts):
        raise InputError(f"{filename}: expected `subject | property | object`, not {text!r}")
    return Triple(parts[0].replace("_", " "), property_words(parts[1]), parts[2].replace("_", " "))


def with_triples(
    websplit: Iterable[Example], webnlg: Iterable[Description]
) -> Iterator[tuple[Example, set[Triple]]]:
    """WebSplit's examples with the triples behind them, found by their text."""
    stated: dict[str, set[Triple]] = {}
    for description in webnlg:
        stated.setdefault(letters_and_digits(description.text), set()).update(description.triples)

    for example in websplit:
        texts = {example.source}
        if letters_and_digits(example.source) not in stated:
            # This release of WebNLG lacks the sentence, but may have its parts.
            texts = {sentence for reference in example.references for sentence in reference}
        yield example, {t for text in texts for t in stated.get(letters_and_digits(text), ())}


def held_out_triples(webnlg: Iterable[Description], websplit: Iterable[Example]) -> set[Triple]:
    """Those behind WebSplit's validation and test sentences."""
    held_out = (example for example in websplit if example.split != "train")
    return {triple for _, triples in with_triples(held_out, webnlg) for triple in triples}
