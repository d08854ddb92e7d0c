"""A document in; the same without its least needed sentences, and in shorter ones, out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...corpora.deletion.records import Document
from ...errors import InputError
from ...text.deletion.choice import Outline, choose_deletions, is_prose
from ...text.deletion.layout import closed_up
from ...text.deletion.roles import OTHER
from ...text.documents import Span, lines_of, paragraphs_in, prose_spans
from ..checkpoints import usable_device
from ..records import DeletionRecord, Record, Result
from ..splitter import Splitter
from .folders import read_deleter
from .predictor import Prediction, Predictor

MAX_CHARACTERS = 5_000_000  # more than War and Peace
_TITLE = re.compile(r"^ {0,3}#+[ \t]+(.+)|^(.+)\r?\n=+[ \t\r]*$", re.MULTILINE)


class Simplifier:
    def __init__(self, predictor: Predictor, splitter: Splitter) -> None:
        self._predictor, self._splitter = predictor, splitter

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        split_model: str | Path | None = None,
        device: str = "cpu",
    ) -> "Simplifier":
        """`model` is "general" (the default), "news", or a folder from `split-rephrase export`.
        `split_model` is the `model` of `Splitter.load`."""
        predictor = Predictor(*read_deleter(model), usable_device(device))
        return cls(predictor, Splitter.load(split_model, device=device))

    def simplify(
        self, text: str, *, keep: float | None = None, progress: bool = False
    ) -> Result[DeletionRecord]:
        """Deletes sentences of one document in prose or Markdown, then splits the others.

        keep      the share of sentences that stays; by default, the model decides
        progress  draw bars on standard error, if that is a terminal
        """
        if keep is not None and not 0 <= keep <= 1:
            raise InputError("keep must lie between 0 and 1")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"the document has over {MAX_CHARACTERS:,} characters")
        outline = Outline.of(list(prose_spans(lines_of(text))))
        bar: dict[str, Any] = {
            "total": len(outline.sentences),
            "leave": False,
            "disable": not progress or None,
        }
        predictions = list(tqdm(self._predictions(outline), "reading", **bar))
        deleted = choose_deletions(outline, [each.probability for each in predictions], keep)
        rewritten = list(tqdm(self._rewritten(outline, deleted), "splitting", **bar))
        records = [
            DeletionRecord(**vars(record), delete_probability=probability, role=role)
            for (_, record), (probability, role) in zip(rewritten, predictions, strict=True)
        ]
        return Result(closed_up(outline, [new for new, _ in rewritten]), records)

    def _predictions(self, outline: Outline) -> Iterator[Prediction]:
        paragraphs = paragraphs_in(filter(is_prose, outline.sentences))
        predictions = self._predictor.predict(Document("", paragraphs, _headline(outline)))
        unread = Prediction(0.0, OTHER if self._predictor.has_roles else None)
        return (next(predictions) if is_prose(span) else unread for span in outline.sentences)

    def _rewritten(
        self, outline: Outline, deleted: list[bool]
    ) -> Iterator[tuple[str | None, Record]]:
        spans: list[Span] = []
        for gap, span, goes in zip(outline.gaps, outline.sentences, deleted, strict=False):
            spans += Span(gap), replace(span, sentence=None) if goes else span
        end = 0
        outputs = islice(self._splitter.rewrite(spans), 1, None, 2)  # every other one is a gap
        for (text, record), gap, span in zip(
            outputs, outline.gaps, outline.sentences, strict=False
        ):
            start = end + len(gap)
            end = start + len(span.text)
            yield (
                (text, record) if record else (None, Record(text, start, end, [], "deleted", None))
            )


def _headline(outline: Outline) -> str:
    if title := _TITLE.search(outline.gaps[0]):
        return (title[1] or title[2]).strip()
    return next((span.text for span in outline.sentences[:1] if not is_prose(span)), "")
