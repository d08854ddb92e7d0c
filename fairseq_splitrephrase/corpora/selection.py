"""Which pairs of a corpus to train on. Test examples keep all their references."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from ..text.tokenisation import detokenise
from ..text.words import WORD, changed_words
from .records import Example, Sentences


def cap_references(examples: Iterable[Example], limit: int, seed: int) -> Iterator[Example]:
    """At most `limit` references, drawn at random, for each training input."""
    rng = random.Random(seed)
    for example in examples:
        if example.split == "train" and len(example.references) > limit:
            example = replace(example, references=tuple(rng.sample(example.references, limit)))
        yield example


def closest_references(examples: Iterable[Example], limit: int) -> Iterator[Example]:
    """For each training input, the `limit` references that reword it least."""
    for example in examples:
        if example.split == "train":
            ranked = sorted(example.references, key=partial(_distance, example.source))
            example = replace(example, references=tuple(ranked[:limit]))
        yield example


def _distance(source: str, reference: Sentences) -> float:
    """Jaccard's. On sets, a subject that is said again costs nothing."""
    ours, theirs = _phrases(source), frozenset().union(*map(_phrases, reference))
    return len(ours ^ theirs) / max(len(ours | theirs), 1)


@lru_cache(10_000)  # an input's references are made of the same few sentences
def _phrases(sentence: str) -> frozenset[object]:
    words = WORD.findall(sentence.casefold())
    return frozenset([*words, *pairwise(words)])


def faithful_references(examples: Iterable[Example], max_changed: int) -> Iterator[Example]:
    """Drops the training references that add or lose more than `max_changed` content words."""
    for example in examples:
        if example.split == "train":
            references = tuple(
                reference
                for reference in example.references
                if changed_words(example.source, " ".join(reference)) <= max_changed
            )
            example = replace(example, references=references)
        yield example


def resize_validation(examples: Iterable[Example], size: int, take_from: str) -> Iterator[Example]:
    """The first `size` inputs of the split `take_from` validate, and its others train."""
    held_out: set[str] = set()
    for example in examples:
        if example.split == take_from:
            if len(held_out) < size:
                held_out.add(example.source)
            example = replace(example, split="valid" if example.source in held_out else "train")
        yield example


def detokenised(examples: Iterable[Example]) -> Iterator[Example]:
    for example in examples:
        references = tuple(tuple(map(detokenise, sentences)) for sentences in example.references)
        yield Example(example.split, detokenise(example.source), references)
