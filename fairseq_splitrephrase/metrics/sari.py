"""SARI (Xu et al. 2016), in the variant that LaserTagger reports. Libraries disagree widely."""

from collections import Counter
from collections.abc import Sequence

_ORDERS = (1, 2, 3, 4)

_Ngram = tuple[str, ...]


def sentence_sari(source: str, hypothesis: str, references: Sequence[str]) -> float:
    """The mean F1 of keeping, adding and deleting distinct lower-cased n-grams, from 0 to 100."""
    total = 0.0
    for order in _ORDERS:
        before, after = _ngrams(source, order), _ngrams(hypothesis, order)
        wanted = [ngrams for text in references if (ngrams := _ngrams(text, order))]
        counts = Counter(ngram for ngrams in wanted for ngram in ngrams)
        # An n-gram is right to keep in the measure that the references keep it.
        keep = {ngram: counts[ngram] / len(wanted) if wanted else 0.0 for ngram in before}
        total += _f1(before & after, keep)
        total += _f1(before - after, {ngram: 1 - share for ngram, share in keep.items()})
        total += _f1(after - before, dict.fromkeys(counts.keys() - before, 1.0))
    return 100 * total / (3 * len(_ORDERS))


def _ngrams(text: str, order: int) -> set[_Ngram]:
    words = text.lower().split()
    return {tuple(words[start : start + order]) for start in range(len(words) - order + 1)}


def _f1(selected: set[_Ngram], relevance: dict[_Ngram, float]) -> float:
    correct = sum(relevance.get(ngram, 0.0) for ngram in selected)
    relevant = sum(relevance.values())
    precision = correct / len(selected) if selected else 1.0
    recall = correct / relevant if relevant else 1.0
    return 2 * precision * recall / (precision + recall) if precision and recall else 0.0
