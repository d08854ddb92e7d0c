"""Plain facts about each sentence, which a small corpus is too little to learn from vectors.

Each is shifted and scaled to lie near 0 and vary by about 1.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from ...text.deletion.dependence import leans_on_previous
from ...text.words import content_stems

CUES = 35
CUES_HELP = "add each sentence's position, length, wording and likeness to the others"
_MARKS = [
    re.compile(pattern)
    for pattern in ('["“”]', '^["“]', r"\d", r"\(", r"\?", "[;:–—]", r"\b(?:said|says|added)\b")
]


def sentence_cues(paragraphs: list[list[str]], vectors: Tensor) -> Tensor:
    """N x CUES, from a document and its N x C sentence vectors."""
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    groups = _positions(paragraphs), map(_wording, sentences), _recurrence(sentences)
    rows = [[cue for group in each for cue in group] for each in zip(*groups, strict=True)]
    lengths = torch.tensor([len(sentence.split()) for sentence in sentences]).log1p()
    sizes = torch.stack([2 * (lengths - 3), 2 * (lengths - lengths.mean())], dim=1)
    return torch.cat([torch.tensor(rows), sizes, _likeness(paragraphs, vectors)], dim=1)


def _positions(paragraphs: list[list[str]]) -> Iterator[list[float]]:
    index, count = 0, sum(map(len, paragraphs))
    for number, paragraph in enumerate(paragraphs):
        words = sum(len(sentence.split()) for sentence in paragraph)
        for place in range(len(paragraph)):
            yield [
                *(3 * index / count - 1.5, math.log(count) - 2.5, math.log1p(index) - 2),
                *(index == 0, index == count - 1, place == 0, place == len(paragraph) - 1),
                *(math.log1p(number) - 1, number == 0, number == len(paragraphs) - 1),
                *(1.5 * (math.log1p(words) - 4.3), 1.5 * math.log1p(place) - 1),
            ]
            index += 1


def _wording(sentence: str) -> list[float]:
    words = sentence.split() or [""]
    return [
        *(2 * bool(mark.search(sentence)) for mark in _MARKS),
        2 * leans_on_previous(sentence),
        5 * sum(word[:1].isupper() for word in words) / len(words) - 1,
        10 * sum(len(word) > 9 for word in words) / len(words) - 1,
    ]


def _recurrence(sentences: list[str]) -> Iterator[list[float]]:
    """Words that occur nowhere else mark an aside; those that come back later, a thread."""
    stems = list(map(content_stems, sentences))
    counts = Counter(stem for each in stems for stem in each)
    seen: set[str] = set()
    for own in stems:
        new, size = own - seen, max(len(own), 1)
        seen |= own
        yield [
            5 * sum(counts[stem] == 1 for stem in own) / size - 2.5,
            5 * len(new) / size - 3,
            math.log1p(sum(counts[stem] - 1 for stem in new)) - 1,
        ]


def _likeness(paragraphs: list[list[str]], vectors: Tensor) -> Tensor:
    """Cosines with the whole, the first sentence, the closest on each side, and the neighbours."""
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
    by_paragraph = [p.mean().expand(len(p)) for p in relative.split(list(map(len, paragraphs)))]
    return torch.stack([relative, torch.cat(by_paragraph), *(6 * c - 2 for c in columns)], dim=1)
