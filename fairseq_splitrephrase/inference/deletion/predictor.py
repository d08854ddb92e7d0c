"""A document in, each sentence's probability of deletion and its role out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import torch

from ...corpora.deletion.records import Document
from ...data.document_inputs import deleter_inputs, on_device_of, role_probabilities, texts_of
from ...models.deletion.deleter import Deleter
from ...models.deletion.encoder import FrozenBert, encoder_of
from ...models.deletion.profiler import Profiler
from ...text.deletion.roles import ROLES

# Few training articles are longer. Read whole, a book would seem to be all tail.
_LONGEST_PART = 60


class Prediction(NamedTuple):
    probability: float
    role: str | None


class Predictor:
    def __init__(self, deleter: Deleter, profiler: Profiler | None, device: torch.device) -> None:
        self._deleter = deleter.to(device)
        self._profiler = profiler.to(device) if profiler else None
        names = {encoder_of(model.cfg) for model in (deleter, profiler) if model}
        self._encoders = {name: FrozenBert(*name).to(device) for name in names}
        self.has_roles = profiler is not None

    def predict(self, document: Document) -> Iterator[Prediction]:
        for part in _parts(document):
            yield from self._predict(part)

    @torch.no_grad()
    def _predict(self, document: Document) -> Iterator[Prediction]:
        deleter, profiler = self._deleter, self._profiler
        encodings = {name: bert.encode(texts_of(document)) for name, bert in self._encoders.items()}
        roles = None
        if profiler:
            roles = role_probabilities(profiler, document, encodings[encoder_of(profiler.cfg)])
        vectors = getattr(encodings[encoder_of(deleter.cfg)], str(deleter.cfg.pooling))
        logits = deleter(**on_device_of(deleter, deleter_inputs(document, vectors, roles))).deletion
        for index, probability in enumerate(logits.softmax(dim=1)[:, 1].tolist()):
            yield Prediction(probability, None if roles is None else ROLES[roles[index].argmax()])


def _parts(document: Document) -> Iterator[Document]:
    """Of equal length."""
    numbered = [(n, s) for n, paragraph in enumerate(document.paragraphs) for s in paragraph]
    count = math.ceil(len(numbered) / _LONGEST_PART)
    for start, end in pairwise(len(numbered) * part // max(count, 1) for part in range(count + 1)):
        groups = groupby(numbered[start:end], key=lambda pair: pair[0])
        yield replace(document, paragraphs=[[s for _, s in group] for _, group in groups])
