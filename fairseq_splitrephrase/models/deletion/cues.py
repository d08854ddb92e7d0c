"""Plain facts about each sentence, which a small corpus is too little to learn from vectors."""

import math
import re

import torch
import torch.nn.functional as F
from torch import Tensor

from ...text.deletion.dependence import leans_on_previous

CUES = 22
_QUOTATION = re.compile('["“”]')


def sentence_cues(paragraphs: list[list[str]], vectors: Tensor) -> Tensor:
    """N x CUES, from a document's N x C sentence vectors. Each is scaled to vary by about 1."""
    count = len(vectors)
    places = ((place, len(each), s) for each in paragraphs for place, s in enumerate(each))
    rows = [
        [*_position(index, count), place == 0, place == size - 1, *_wording(sentence)]
        for index, (place, size, sentence) in enumerate(places)
    ]
    lengths = torch.tensor([len(s.split()) for each in paragraphs for s in each]).log1p()
    sizes = torch.stack([2 * (lengths - 3), 2 * (lengths - lengths.mean())], dim=1)
    return torch.cat([torch.tensor(rows), sizes, _likeness(vectors)], dim=1)


def _position(index: int, count: int) -> list[float]:
    is_first, is_last = index == 0, index == count - 1
    return [
        3 * index / count - 1.5,
        math.log(count) - 2.5,
        math.log1p(index) - 2,
        is_first,
        is_last,
    ]


def _wording(sentence: str) -> list[float]:
    words = sentence.split() or [""]
    return [
        bool(_QUOTATION.search(sentence)),
        bool(_QUOTATION.match(sentence)),
        any(map(str.isdigit, sentence)),
        leans_on_previous(sentence),
        5 * sum(word[:1].isupper() for word in words) / len(words) - 1,
        min(len(sentence) / len(words), 10) - 6,
    ]


def _likeness(vectors: Tensor) -> Tensor:
    """Cosines with the document, its first sentence, the closest on each side, and the next."""
    unit = F.normalize(vectors.float(), dim=1)
    cosines = (unit @ unit.T).fill_diagonal_(0)  # N x N
    central = cosines.sum(dim=1) / max(len(unit) - 1, 1)
    columns = [
        central,
        cosines[0],
        cosines.tril().amax(dim=1),
        cosines.triu().amax(dim=1),
        F.pad(cosines.diagonal(1), (1, 0)),
        F.pad(cosines.diagonal(1), (0, 1)),
    ]
    relative = 10 * (central - central.mean())
    return torch.stack([relative, *(6 * column - 2 for column in columns)], dim=1)
