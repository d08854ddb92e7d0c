"""One round of splitting: what the model proposes, and what the guard lets through."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..models.parser import Parser
from ..text.guard import Guard, Parse, RephrasingGuard
from ..text.words import word_count
from .folders import SHIPPED_PARSER
from .proposer import Proposer, Split

_SHORTEST_LONG_SENTENCE = 16  # in words; a shorter one is split only if the model prefers that
_SECOND_BEAM = 4
_CACHED_PARSES = 64


class Outcome(NamedTuple):
    sentences: Split  # empty if the sentence is kept
    reason: str = ""


NOT_SPLIT = Outcome([], "the model did not split it")
NEVER_ENDS = Outcome([], "the model's output did not end")


class Cutter:
    def __init__(self, proposer: Proposer, *, guard: bool = True, beam: int = 1) -> None:
        self._proposer, self._guard, self._beam = proposer, guard, beam

    def cut(self, sentences: Sequence[str], leaned_on: Collection[str] = ()) -> dict[str, Outcome]:
        """`leaned_on` are those that the sentence after them refers back to."""
        reasons = {s: self._proposer.reason_to_keep(s) if s else "empty" for s in sentences}
        outcomes = {sentence: Outcome([], reason) for sentence, reason in reasons.items()}
        pending = [sentence for sentence, reason in reasons.items() if not reason]
        if not self._guard:
            return outcomes | self._unguarded(pending)
        if self._proposer.rephrases:
            outcomes |= self._rephrased([s for s in pending if s not in leaned_on])
            pending = [sentence for sentence in pending if not outcomes[sentence].sentences]
        for sentence, outcome in self._chosen(pending, leaned_on).items():
            if outcome.sentences or not outcomes[sentence].reason:
                outcomes[sentence] = outcome
        return outcomes

    @cached_property
    def _parse(self) -> Parse:
        return lru_cache(_CACHED_PARSES)(Parser.load(SHIPPED_PARSER).parse)

    def _unguarded(self, sentences: list[str]) -> dict[str, Outcome]:
        proposals = self._proposer.propose(sentences, self._beam)
        return {
            sentence: _as_outcome(splits[0]) if splits else NEVER_ENDS
            for sentence, splits in zip(sentences, proposals, strict=True)
        }

    def _chosen(self, sentences: list[str], leaned_on: Collection[str]) -> dict[str, Outcome]:
        """The model's choice among the splits that the guard allows."""
        guards = {s: Guard(s, self._parse, keep_topic=s in leaned_on) for s in sentences}
        outcomes = {s: Outcome([], guard.reason_to_keep) for s, guard in guards.items()}
        options = {
            sentence: guard.splits + [[sentence]] * (word_count(sentence) < _SHORTEST_LONG_SENTENCE)
            for sentence, guard in guards.items()
            if guard.splits
        }
        chosen = self._proposer.choose(list(options), list(options.values()))
        return outcomes | dict(zip(options, map(_as_outcome, chosen), strict=True))

    def _rephrased(self, sentences: list[str]) -> dict[str, Outcome]:
        """The model's own splits, and a wider search for those that are refused."""
        guards = {sentence: RephrasingGuard(sentence, self._parse) for sentence in sentences}
        pending = [sentence for sentence, guard in guards.items() if guard.applies]
        outcomes = {}
        for beam in sorted({self._beam, max(self._beam, _SECOND_BEAM)}):
            for sentence, splits in zip(
                pending, self._proposer.propose(pending, beam), strict=True
            ):
                outcomes[sentence] = (
                    Outcome(*guards[sentence].best(splits)) if splits else NEVER_ENDS
                )
            pending = [sentence for sentence in pending if not outcomes[sentence].sentences]
        return outcomes


def _as_outcome(split: Split) -> Outcome:
    return Outcome(split) if len(split) > 1 else NOT_SPLIT
