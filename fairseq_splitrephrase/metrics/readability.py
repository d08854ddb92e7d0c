"""The Flesch-Kincaid grade: the years of school that a text asks of its reader."""

import re
from collections.abc import Sequence

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_VOWELS = re.compile("[aeiouy]+")
_SILENT_ENDING = re.compile(r"(?:(?<![^aeiouy]l)e|(?<![td])ed|(?<![sxzcgh])(?<![^aeiouy]l)es)$")


def reading_grade(sentences: Sequence[str]) -> float | None:
    words = [word for sentence in sentences for word in _WORD.findall(sentence.lower())]
    if not words:
        return None
    syllables = sum(map(_syllables, words))
    return 0.39 * len(words) / len(sentences) + 11.8 * syllables / len(words) - 15.59


def _syllables(word: str) -> int:
    """An estimate from the spelling."""
    return max(1, len(_VOWELS.findall(_SILENT_ENDING.sub("", word))))
