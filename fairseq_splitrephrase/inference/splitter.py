"""Text in, the same text in shorter sentences out."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path

from ..errors import InputError
from ..text.documents import Span, line_spans, lines_of, prose_spans
from ..text.words import refers_back, word_count
from .checkpoints import usable_device
from .cutter import Cutter, Outcome
from .folders import read_folder
from .proposer import Proposer, Split
from .records import Record, Result

_MAX_ROUNDS = 12
# Sentences are read ahead, to be batched by length: few at first, so that output starts soon.
_FIRST_WINDOW, _LAST_WINDOW = 8, 512
_WINDOW_CHARACTERS = 1_000_000


class Splitter:
    def __init__(self, cutter: Cutter, *, max_words: int = 25) -> None:
        self._cutter, self._max_words = cutter, max_words

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        guard: bool = True,
        max_words: int = 25,
        beam: int = 1,
        device: str = "cpu",
        exact: bool = False,
    ) -> "Splitter":
        """`model` is "general" (the default), "websplit", or a folder from `split-rephrase export`.

        guard      give out a split only if it is sure to say what its source says
        max_words  split again the pieces of a split that are longer than this
        beam       above 1, a model that writes freely searches with a beam; slower
        exact      float32 and the whole vocabulary, in place of int8 and a shortlist; slower
        """
        if beam < 1 or max_words < 1:
            raise InputError("beam and max_words must be at least 1")
        folder = read_folder(model)
        folder.model.to(usable_device(device))
        cutter = Cutter(Proposer(folder, exact=exact), guard=guard, beam=beam)
        return cls(cutter, max_words=max_words)

    def split(self, text: str, *, lines: bool = False, separator: str = " ") -> Result[Record]:
        """Splits prose or Markdown; or, with `lines`, each line as one sentence."""
        return self.split_many([text], lines=lines, separator=separator)[0]

    def split_many(
        self, texts: Iterable[str], *, lines: bool = False, separator: str = " "
    ) -> list[Result[Record]]:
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

    def rewrite(self, spans: Iterable[Span]) -> Iterator[tuple[str, Record | None]]:
        """As `stream`, on prose whose sentences have been found."""
        return _rendered(self._outcomes(spans, _LAST_WINDOW), None)

    def _outcomes(self, spans: Iterable[Span], first_window: int) -> Iterator[tuple[Span, Outcome]]:
        for window in _windows(spans, first_window):
            sentences = list(dict.fromkeys(s.sentence for s in window if s.sentence is not None))
            outcomes = self._split_fully(sentences)
            for span in window:
                yield span, Outcome([]) if span.sentence is None else outcomes[span.sentence]

    def _split_fully(
        self, sentences: list[str], leaned_on: Collection[str] = (), rounds: int = _MAX_ROUNDS
    ) -> dict[str, Outcome]:
        outcomes = self._cutter.cut(sentences, leaned_on)
        long: dict[str, bool] = {}  # and whether the next sentence refers back to it
        for sentence, (pieces, _) in outcomes.items():
            for piece, following in zip_longest(pieces, pieces[1:]):
                if self._max_words < word_count(piece) < word_count(sentence):
                    is_leaned_on = refers_back(following) if following else sentence in leaned_on
                    long[piece] = long.get(piece) or is_leaned_on
        if not long or rounds == 1:
            return outcomes
        again = self._split_fully(list(long), {p for p in long if long[p]}, rounds - 1)

        def parts(piece: str, sentence: str) -> Split:
            is_shorter = word_count(piece) < word_count(sentence)
            return is_shorter and piece in again and again[piece].sentences or [piece]

        return {
            s: o._replace(sentences=[part for piece in o.sentences for part in parts(piece, s)])
            for s, o in outcomes.items()
        }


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
    outcomes: Iterable[tuple[Span, Outcome]], separator: str | None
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
            sentences = span.spelt_alike(sentences)
            text = span.rewritten(sentences) if separator is None else separator.join(sentences)
            yield text, Record(span.text, start, end, sentences, "split", None)
