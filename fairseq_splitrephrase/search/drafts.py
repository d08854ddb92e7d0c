"""Guesses at a splitter's next tokens, taken from its source. A wrong guess costs only time."""

from collections import defaultdict
from collections.abc import Sequence

# The chance that the output copies the next source token too, roughly as on WikiSplit.
_COPIES_WORD = 0.97
_COPIES_JOINT = 0.6
# Long shots save passes, which helps a sentence alone, and waste tokens, which slows a batch.
_MIN_CHANCE = 0.6
_JOINTS = frozenset(", ; : and but which who where while with".split())
_STOPS = frozenset(".!?")
_SURE_RUN = 3  # a longer match says no more about the place


def piece_text(symbol: str) -> str:
    """A subword without its case or the mark of its place in a word."""
    return symbol.lstrip("Ġ▁").removesuffix("@@").lower()


class Drafter:
    """Follows the output through its source, and proposes what comes next there."""

    def __init__(self, source: list[int], texts: Sequence[str], separator: int) -> None:
        """`source` ends with </s>. `texts` has the `piece_text` of every id."""
        self._source, self._texts, self._separator = source, texts, separator
        self._places = defaultdict(list)
        for place, token in enumerate(source):
            self._places[texts[token]].append(place)
        self._runs: dict[int, int] = {-1: _SURE_RUN}  # place -> output tokens matched up to there
        self._frontier = 0  # the source is copied up to here
        self._last = ""

    def advance(self, token: int) -> None:
        self._last = self._texts[token]
        self._runs = {p: self._runs.get(p - 1, 0) + 1 for p in self._places.get(self._last, ())}
        if self._runs:
            place = self._matched_place()
            if self._runs[place] > 1 and place >= self._frontier:
                self._frontier = place + 1

    def draft(self) -> list[int]:
        """Tokens for as long as they are likely enough to be all right."""
        place = self._matched_place() + 1 if self._runs else self._after_joint()
        if self._last in _STOPS and self._runs.get(place - 1, 0) < 2:
            return [self._separator]
        chance = 1.0 if self._runs else _COPIES_JOINT
        draft = []
        for token in self._source[place:-1]:
            chance *= _COPIES_JOINT if self._texts[token] in _JOINTS else _COPIES_WORD
            if chance < _MIN_CHANCE:
                break
            draft.append(token)
        return draft

    def _matched_place(self) -> int:
        """The longest match; of equal ones, the first that is not copied yet."""
        return max(
            self._runs,
            key=lambda p: (min(self._runs[p], _SURE_RUN), p >= self._frontier, -p),
        )

    def _after_joint(self) -> int:
        """A new word, such as `It`, mostly stands for the `, which` or `and` at the frontier."""
        place = self._frontier
        while place < len(self._source) and self._texts[self._source[place]] in _JOINTS:
            place += 1
        return place
