"""From a probability for each sentence to the sentences that go."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from ..documents import Span
from ..syntax.lexicon import is_english
from ..words import word_count
from .dependence import leans_on_previous

THRESHOLD = 0.5
_LONGEST_HEADING = 12  # in words
_ENOUGH_CHARACTERS = 500
_FULL_STOP = re.compile(r"[.!?…](?:\[\^?\w+\]|\W)*$")
_HEADING = re.compile(r"^ {0,3}(?:#{1,6}[ \t]|[=-]{2,}[ \t\r]*$)", re.MULTILINE)
_OPENED_AND_CLOSED = (("(", ")"), ("[", "]"), ("“", "”"))
_TOGGLES = (r'"', r"`+", r"\*+", r"(?<!\w)_+|_(?!\w)", r"~~", r"</?[a-z]+\b")


@dataclass(frozen=True)
class Outline:
    """A document's sentences, and the layout before each of them and after the last."""

    sentences: list[Span]
    gaps: list[str]

    @classmethod
    def of(cls, spans: list[Span]) -> "Outline":
        sentences: list[Span] = []
        gaps: list[list[str]] = [[]]
        for span in spans:
            if span.sentence is None:
                gaps[-1].append(span.text)
            else:
                sentences.append(span)
                gaps.append([])
        return cls(sentences, ["".join(gap) for gap in gaps])


def is_prose(span: Span) -> bool:
    """As opposed to a title, a byline or a caption in plain text."""
    return bool(_FULL_STOP.search(span.text[-40:])) or word_count(span.text) > _LONGEST_HEADING


def choose_deletions(
    outline: Outline, probabilities: list[float], keep: float | None
) -> list[bool]:
    """Deletes what is likelier than not to go; or, with `keep`, all but that share of the prose."""
    spans = outline.sentences
    # A sentence goes no sooner than the one that leans on it. Minus 1 means never.
    urges = [-1.0 if _must_stay(s) else p for s, p in zip(spans, probabilities, strict=True)]
    for index in reversed(range(1, len(spans))):
        if is_prose(spans[index]) and leans_on_previous(spans[index].sentence or ""):
            urges[index - 1] = min(urges[index - 1], urges[index])
    for section in _sections(outline):
        urges[min(section, key=urges.__getitem__)] = -1.0
    if keep is None:
        return [urge >= THRESHOLD for urge in urges]

    # The sort is stable, so of two that tie, the one that is leaned on stays.
    prose = sorted((i for i, span in enumerate(spans) if is_prose(span)), key=urges.__getitem__)
    going = set(prose[math.ceil(round(keep * len(prose), 6)) :])
    return [index in going and urge >= 0 for index, urge in enumerate(urges)]


def _must_stay(span: Span) -> bool:
    introduces_something = span.opens == "item" or span.text.rstrip("*_").endswith(":")
    can_be_judged = is_prose(span) and is_english(span.text[:_ENOUGH_CHARACTERS])
    return introduces_something or not can_be_judged or _is_open(span.text)


def _is_open(text: str) -> bool:
    """Whether a bracket, a quotation or some markup starts or ends in another sentence."""
    return any(text.count(start) != text.count(end) for start, end in _OPENED_AND_CLOSED) or any(
        len(re.findall(toggle, text)) % 2 for toggle in _TOGGLES
    )


def _sections(outline: Outline) -> list[list[int]]:
    """The prose under each heading, of which something must stay."""
    spans = outline.sentences
    starts = [
        index
        for index, span in enumerate(spans)
        if _HEADING.search(outline.gaps[index])
        or (span.opens == "paragraph" and not is_prose(span))
    ]
    runs = (range(start, end) for start, end in pairwise([0, *starts, len(spans)]))
    return [prose for run in runs if (prose := [i for i in run if is_prose(spans[i])])]
