"""A target is its sentences, the segments, joined by a separator."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

SEPARATOR = "[SEP]"
SEPARATOR_SYMBOLS = (SEPARATOR, "▁" + SEPARATOR)  # as a dictionary may spell it
_MARK = re.compile(r"\[SEP\]|<::::>")  # ours and WikiSplit's

Token = TypeVar("Token")


def marked_sentences(text: str) -> list[str]:
    """The sentences between the separators of a line of text."""
    return [sentence for part in _MARK.split(text) if (sentence := " ".join(part.split()))]


def join_sentences(sentences: Iterable[str]) -> str:
    return f" {SEPARATOR} ".join(sentences)


def split_segments(tokens: Iterable[Token], separator: Token) -> list[list[Token]]:
    segments: list[list[Token]] = [[]]
    for token in tokens:
        if token == separator:
            segments.append([])
        else:
            segments[-1].append(token)
    return segments


def join_segments(segments: Iterable[Sequence[Token]], separator: Token) -> list[Token]:
    return [token for segment in segments for token in (separator, *segment)][1:]
