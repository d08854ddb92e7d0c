"""OpenIE extractions, as benchmarks and extractors write them: a tab-separated row for each."""

import math
import re
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..text.files import composed, parse_json
from ..text.tokenisation import PTB_BRACKET
from .archives import members
from .tables import cells_of

_NOT_IN_A_KEY = re.compile(rf"{PTB_BRACKET.pattern}|[\s{re.escape(string.punctuation)}]")
_CONTEXT = "C: "  # marks an argument of CaRB's that its scorer leaves out


@dataclass(frozen=True)
class Extraction:
    relation: str
    arguments: tuple[str, ...]
    confidence: float = 1.0


Extractions = dict[str, list[Extraction]]  # by `sentence_key`


@dataclass(frozen=True)
class _Layout:
    columns: str
    sentence: int
    relation: int
    arguments: slice
    confidence: int | None = None

    @property
    def width(self) -> int:
        return max(self.sentence, self.relation) + 1


_LAYOUTS = {
    "carb": _Layout("sentence, relation, arguments", 0, 1, slice(2, None)),
    "oie-benchmark": _Layout("sentence, head, relation, arguments", 0, 2, slice(3, None)),
    "tabbed": _Layout("sentence, confidence, relation, arguments", 0, 2, slice(3, None), 1),
    "reverb": _Layout("ReVerb's 13 columns or more", 12, 3, slice(2, 5, 2), 11),
}


def sentence_key(sentence: str) -> str:
    """The same however the sentence was tokenised."""
    return _NOT_IN_A_KEY.sub("", composed(sentence))


def read_extractions(path: Path, layout_name: str) -> Extractions:
    layout = _LAYOUTS[layout_name]
    found: Extractions = defaultdict(list)
    for number, line in _numbered_lines(path):
        cells, where = cells_of(line), f"{path}, line {number}"
        if not found and cells and cells[0].lower() == "sentence":
            continue  # a header
        if len(cells) < layout.width:
            raise InputError(f"{where}: expected {layout.columns}, separated by tabs")
        if layout.confidence is None and _number(cells[1]) is not None:
            raise InputError(f"{where}: expected {layout.columns}, but column 2 is a number")
        confidence = 1.0 if layout.confidence is None else _number(cells[layout.confidence])
        if confidence is None:
            raise InputError(f"{where}: expected {layout.columns}, but the confidence is no number")
        arguments = cells[layout.arguments]
        if layout_name == "carb":
            arguments = [argument for argument in arguments if _CONTEXT not in argument]
        extraction = Extraction(cells[layout.relation], tuple(arguments), confidence)
        found[sentence_key(cells[layout.sentence])].append(extraction)
    return dict(found)


def under_sources(extractions: Extractions, records: Path) -> Extractions:
    """Files what was extracted from split sentences under their sources, by `split --jsonl`."""
    filed = {}
    for number, line in _numbered_lines(records):
        record = parse_json(line, str(records), number)
        try:
            source, *pieces = map(sentence_key, (record["source"], *record["sentences"]))
        except (KeyError, TypeError):
            raise InputError(f"{records}, line {number}: not a record of `split --jsonl`") from None
        filed[source] = distinct(each for key in pieces for each in extractions.get(key, ()))
    return filed


def distinct(extractions: Iterable[Extraction]) -> list[Extraction]:
    """Of equal ones, the most confident."""
    best: dict[tuple[str, ...], Extraction] = {}
    for each in extractions:
        key = each.relation, *each.arguments
        best[key] = max(best.get(key, each), each, key=lambda one: one.confidence)
    return list(best.values())


def without_fragments(extractions: list[Extraction]) -> list[Extraction]:
    """Leaves out those whose words all stand in a longer one."""
    words = [set(" ".join((each.relation, *each.arguments)).split()) for each in extractions]
    pairs = zip(extractions, words, strict=True)
    return [each for each, own in pairs if not any(own < other for other in words)]


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    for member in members([path], "*"):
        yield from ((n, line) for n, line in enumerate(member.lines(), 1) if line.strip())


def _number(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None
