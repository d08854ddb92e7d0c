"""Text in, the same text in shorter sentences out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..text.documents import Span, line_spans, lines_of, prose_spans
from ..text.guard import Guard
from ..text.words import word_count
from .checkpoints import usable_device
from .folders import read_folder
from .proposer import Proposer, Split
from .records import Record, Result

_MAX_HINTS = 3
_MAX_ROUNDS = 6
# Sentences are read ahead, to be batched by length: few at first, so that output starts soon.
_FIRST_WINDOW, _LAST_WINDOW = 8, 512
_WINDOW_CHARACTERS = 1_000_000


class _Outcome(NamedTuple):
    sentences: Split  # empty if the sentence is kept
    reason: str = ""


class Splitter:
    def __init__(self, proposer: Proposer, *, guard: bool = True, max_words: int = 25) -> None:
        self._proposer, self._guard, self._max_words = proposer, guard, max_words

    @classmethod
    def load(
        cls,
        model: str | Path,
        *,
        guard: bool = True,
        max_words: int = 25,
        beam: int = 1,
        device: str = "cpu",
        exact: bool = False,
    ) -> "Splitter":
        """`model` is a folder that `split-rephrase export` wrote.

        guard      give out a split only if it is sure to say what its source says
        max_words  split again the pieces of a split that are longer than this
        beam       above 1, search with a beam; slower
        exact      float32 and the whole vocabulary, in place of int8 and a shortlist; slower
        """
        if beam < 1 or max_words < 1:
            raise InputError("beam and max_words must be at least 1")
        folder = read_folder(Path(model))
        folder.model.to(usable_device(device))
        return cls(Proposer(folder, beam, exact=exact), guard=guard, max_words=max_words)

    def split(self, text: str, *, lines: bool = False, separator: str = " ") -> Result:
        """Splits prose or Markdown; or, with `lines`, each line as one sentence."""
        return self.split_many([text], lines=lines, separator=separator)[0]

    def split_many(
        self, texts: Iterable[str], *, lines: bool = False, separator: str = " "
    ) -> list[Result]:
        """As `split` on each text, but faster, since their sentences share batches."""
        if isinstance(texts, str):
            raise TypeError("split_many takes a list of texts; for one text, call split")
        read = line_spans if lines else prose_spans
        documents = [list(read(lines_of(text))) for text in texts]
        outcomes = self._outcomes(chain.from_iterable(documents), _LAST_WINDOW)
        results = []
        for spans in documents:
            own = (next(outcomes) for _ in spans)
            parts = list(_rendered(own, separator if lines else None))
            results.append(Result("".join(text for text, _ in parts), [r for _, r in parts if r]))
        return results

    def stream(
        self, text_lines: Iterable[str], *, lines: bool = False, separator: str = " "
    ) -> Iterator[tuple[str, Record | None]]:
        """As `split`, on lines with their ends, in bounded memory.

        Yields the output piece by piece: a sentence with its record, or layout with None.
        """
        spans = line_spans(text_lines) if lines else prose_spans(text_lines)
        return _rendered(self._outcomes(spans, _FIRST_WINDOW), separator if lines else None)

    def _outcomes(
        self, spans: Iterable[Span], first_window: int
    ) -> Iterator[tuple[Span, _Outcome]]:
        for window in _windows(spans, first_window):
            sentences = list(dict.fromkeys(s.sentence for s in window if s.sentence is not None))
            outcomes = dict(zip(sentences, self._split_fully(sentences), strict=True))
            for span in window:
                yield span, _Outcome([]) if span.sentence is None else outcomes[span.sentence]

    def _split_fully(self, sentences: list[str], rounds: int = _MAX_ROUNDS) -> list[_Outcome]:
        outcomes = self._split_once(sentences)
        long = [
            piece
            for sentence, outcome in zip(sentences, outcomes, strict=True)
            for piece in outcome.sentences
            if self._max_words < word_count(piece) < word_count(sentence)
        ]
        if not long or rounds == 1:
            return outcomes
        again = dict(zip(long, self._split_fully(long, rounds - 1), strict=True))

        def parts(piece: str) -> Split:
            return piece in again and again[piece].sentences or [piece]

        return [o._replace(sentences=[p for s in o.sentences for p in parts(s)]) for o in outcomes]

    def _split_once(self, sentences: list[str]) -> list[_Outcome]:
        reasons = [self._proposer.reason_to_keep(s) if s else "empty" for s in sentences]
        readable = [index for index, reason in enumerate(reasons) if not reason]
        guards = {index: Guard(sentences[index]) for index in readable} if self._guard else {}
        for index, guard in guards.items():
            reasons[index] = guard.reason_to_keep()
        outcomes = [_Outcome([], reason) for reason in reasons]

        pending = [index for index, reason in enumerate(reasons) if not reason]
        for index, splits in zip(
            pending, self._proposer.propose([sentences[i] for i in pending]), strict=True
        ):
            outcomes[index] = _choose(splits, guards.get(index))

        # The model's own choice was refused, so it is led to the cuts that the guard allows.
        hints = {i: guards[i].hints() for i in pending if i in guards and not outcomes[i].sentences}
        for attempt in range(_MAX_HINTS):
            pending = [i for i in hints if attempt < len(hints[i]) and not outcomes[i].sentences]
            completed = self._proposer.complete(
                [sentences[i] for i in pending], [hints[i][attempt] for i in pending]
            )
            for index, splits in zip(pending, completed, strict=True):
                if (outcome := _choose(splits, guards[index])).sentences:
                    outcomes[index] = outcome
        return outcomes


def _choose(splits: Sequence[Split], guard: Guard | None) -> _Outcome:
    if not splits:
        return _Outcome([], "the model's output did not end")
    if guard is None:
        is_split = len(splits[0]) > 1
        return _Outcome(splits[0]) if is_split else _Outcome([], "the model did not split it")
    passed = next((split for split in splits if not guard.objection(split)), None)
    return _Outcome(passed) if passed else _Outcome([], guard.objection(splits[0]))


def _windows(spans: Iterable[Span], size: int) -> Iterator[list[Span]]:
    window: list[Span] = []
    sentences = characters = 0
    for span in spans:
        window.append(span)
        sentences += span.sentence is not None
        characters += len(span.text)
        if span.sentence is None and (sentences >= size or characters >= _WINDOW_CHARACTERS):
            yield window
            window, size, sentences, characters = [], min(8 * size, _LAST_WINDOW), 0, 0
    yield window


def _rendered(
    outcomes: Iterable[tuple[Span, _Outcome]], separator: str | None
) -> Iterator[tuple[str, Record | None]]:
    """With no separator, a split keeps the line breaks of its source."""
    end = 0
    for span, (sentences, reason) in outcomes:
        start, end = end, end + len(span.text)
        if span.sentence is None:
            yield span.text, None
        elif not sentences:
            yield span.text, Record(span.text, start, end, [span.text], "kept", reason)
        else:
            text = span.rewritten(sentences) if separator is None else separator.join(sentences)
            yield text, Record(span.text, start, end, sentences, "split", None)
