"""Automatic deletion labels, by the character-trigram method of CATS (Štajner et al. 2018)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ...errors import InputError
from .records import Document, DocumentPair

_ROWS_AT_ONCE = 256  # so that a book's similarities are never all in memory


def label_by_alignment(pairs: Iterable[DocumentPair]) -> Iterator[Document]:
    """Each simple sentence picks its closest original. Originals that none picks are deleted."""
    sides = [(pair.original, list(chain.from_iterable(pair.simple))) for pair in pairs]
    for original, simple in sides:
        if not original.paragraphs or not simple:
            empty = "simple" if original.paragraphs else "original"
            raise InputError(f"{original.name}: the {empty} document has no sentences")
    if not sides:
        return
    vectors = _trigram_vectors([s for one, simple in sides for s in (*one.sentences, *simple)])
    end = 0
    for original, simple in sides:
        start, middle = end, end + len(original.sentences)
        end = middle + len(simple)
        deleted = np.ones(middle - start, dtype=bool)
        for first in range(middle, end, _ROWS_AT_ONCE):
            cosines = vectors[first : min(first + _ROWS_AT_ONCE, end)] @ vectors[start:middle].T
            deleted[cosines.toarray().argmax(axis=1)] = False
        yield replace(original, deleted=deleted.tolist())


def _trigram_vectors(sentences: list[str]) -> Any:
    """Sparse unit rows, weighted (1 + ln tf) * ln(1 + N / df)."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow to import
    from sklearn.preprocessing import normalize

    # Its own idf is another formula.
    vectors = TfidfVectorizer(
        analyzer="char", ngram_range=(3, 3), lowercase=False, sublinear_tf=True, use_idf=False
    ).fit_transform(sentence.ljust(3) for sentence in sentences)
    vectors.data *= np.log1p(len(sentences) / np.bincount(vectors.indices))[vectors.indices]
    return normalize(vectors)
