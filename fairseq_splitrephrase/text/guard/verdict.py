"""Whether a sentence is worth decoding, and whether a split of it may be given out."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, islice

from ..words import FUNCTION_WORDS, WORD, stem
from . import grammar
from .cut import Cut
from .cuts import find_cuts
from .hints import hint, is_uncapitalised
from .pieces import Piece, readings
from .tokens import STOP_IN_QUOTES, Token, tokens_of

_MIN_WORDS = 8
_MAX_HEADING_WORDS = 20
_MAX_COMBINATIONS = 500


class Guard:
    """For one sentence, with single spaces between its words."""

    def __init__(self, sentence: str) -> None:
        self._sentence = sentence
        self._tokens, self._stop = _without_stop(sentence)

    @cached_property
    def _cuts(self) -> tuple[list[Cut], str]:
        return find_cuts(self._tokens)

    def reason_to_keep(self) -> str:
        """Why no split could pass, or ''."""
        words = [word for word in self._sentence.split() if WORD.search(word)]
        plain = [w for w in WORD.findall(self._sentence) if w[0].isalpha() and w == w.lower()]
        if 2 * sum(map(grammar.is_known, plain)) < len(plain):
            return "not English"
        if len(words) < _MIN_WORDS:
            return "short"
        if not plain or not self._stop and len(words) < _MAX_HEADING_WORDS:
            return "a heading"
        if "?" in self._stop:
            return "a question"
        cuts, obstacle = self._cuts
        if cuts:
            return ""
        return f"a cut would leave the scope of {obstacle}" if obstacle else "no safe place to cut"

    def objection(self, sentences: Sequence[str]) -> str:
        """Why these sentences may not replace the original, or ''."""
        if len(sentences) < 2:
            return "the model did not split it"
        tokens, stops = zip(*map(_without_stop, sentences), strict=True)
        are_closed = set(stops[:-1]) == {"."} and stops[-1] in (self._stop, self._stop or ".")
        if are_closed and not any(map(is_uncapitalised, sentences[1:])):
            for cuts in islice(combinations(self._cuts[0], len(sentences) - 1), _MAX_COMBINATIONS):
                for pieces in readings(self._tokens, cuts):
                    if all(map(Piece.fits, pieces, tokens)) and self._ends_well(pieces[-1]):
                        return ""
        return self._difference(" ".join(sentences))

    def hints(self) -> list[tuple[str, str]]:
        """For each safe cut, the most even first: a first sentence, and how the second starts."""

        def unevenness(cut: Cut) -> int:
            return abs(2 * (cut.end - cut.start) - len(self._tokens))

        cuts = sorted(self._cuts[0], key=unevenness)
        return [hint(self._sentence, self._tokens, cut) for cut in cuts]

    def _ends_well(self, last: Piece) -> bool:
        """A closing colon or exclamation mark stays with the words before it."""
        return self._stop in ("", ".") or last.body[-1] is self._tokens[-1]

    def _difference(self, output: str) -> str:
        """A reason for the record. The decision has been made."""
        before, after = (
            {stem(word): word for word in WORD.findall(text) if word.lower() not in FUNCTION_WORDS}
            for text in (self._sentence, output)
        )
        if lost := [word for key, word in before.items() if key not in after]:
            return f"the split lost {lost[0]!r}"
        if added := [word for key, word in after.items() if key not in before]:
            return f"the split added {added[0]!r}"
        return "the split cut at an unsafe place, or gave a sentence a doubtful subject"


def _without_stop(sentence: str) -> tuple[list[Token], str]:
    tokens = tokens_of(sentence)
    if tokens and re.fullmatch("[.!?:;,]+", tokens[-1].text):
        return tokens[:-1], tokens[-1].text
    return tokens, "." if STOP_IN_QUOTES.search(sentence) else ""
