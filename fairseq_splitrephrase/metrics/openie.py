"""Precision and recall of OpenIE extractions, at every threshold on their confidence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ..corpora.extractions import Extraction, Extractions

_FORMS_OF_BE = frozenset("be is am are was were been being".split())
_REPORTING = ("said", "told", "added", "adds", "says")  # CaRB looks for them inside words too
_MIN_COVERAGE = 0.5


@dataclass(frozen=True)
class Point:
    threshold: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class _Gain(NamedTuple):
    """What a sentence adds to the totals when the threshold falls to `confidence`."""

    confidence: float
    predictions: int
    precision: float
    recall: float


def curve(gold: Extractions, predicted: Extractions, scorer: str) -> list[Point]:
    """By falling threshold. Predictions for a sentence with no gold are not counted."""
    gains = defaultdict(list)
    for sentence, golds in gold.items():
        for gain in SCORERS[scorer](golds, predicted.get(sentence, [])):
            gains[gain.confidence].append(gain)
    gold_count = sum(map(len, gold.values()))
    points, predictions, precision, recall = [], 0, 0.0, 0.0
    for threshold in sorted(gains, reverse=True):
        predictions += sum(gain.predictions for gain in gains[threshold])
        precision += sum(gain.precision for gain in gains[threshold])
        recall += sum(gain.recall for gain in gains[threshold])
        points.append(Point(threshold, precision / predictions, recall / gold_count))
    return points


def best_point(points: list[Point]) -> Point:
    return max(reversed(points), key=lambda point: point.f1, default=Point(0, 0, 0))


def _oie_benchmark(golds: list[Extraction], predictions: list[Extraction]) -> Iterator[_Gain]:
    """Stanovsky and Dagan 2016, with the matcher that it had until July 2019."""

    def words(extraction: Extraction) -> Counter[str]:
        return Counter(" ".join((extraction.relation, *extraction.arguments)).split())

    unused = dict(enumerate(map(words, predictions)))
    for wanted in map(words, golds):
        for index, found in unused.items():
            equal_pairs = sum(count * found[word] for word, count in wanted.items())
            if equal_pairs > _MIN_COVERAGE * wanted.total():
                del unused[index]
                break
    for index, prediction in enumerate(predictions):
        yield _Gain(prediction.confidence, 1, index not in unused, index not in unused)


def _carb(golds: list[Extraction], predictions: list[Extraction]) -> Iterator[_Gain]:
    """Bhardwaj et al. 2019. Recall gives each gold its best prediction; precision pairs them."""
    overlaps = {
        (row, column): _overlap(gold, prediction)
        for (row, gold), (column, prediction) in product(enumerate(golds), enumerate(predictions))
    }
    by_precision = sorted(overlaps, key=lambda cell: -overlaps[cell][0])
    count, precision, recall = 0, 0.0, 0.0
    for threshold in sorted({each.confidence for each in predictions}, reverse=True):
        kept = {column for column, each in enumerate(predictions) if each.confidence >= threshold}
        paired: dict[int, int] = {}
        for row, column in by_precision:
            if column in kept and row not in paired and column not in paired.values():
                paired[row] = column
        new_precision = sum(overlaps[cell][0] for cell in paired.items())
        new_recall = sum(max(overlaps[row, c][1] for c in kept) for row in range(len(golds)))
        yield _Gain(threshold, len(kept) - count, new_precision - precision, new_recall - recall)
        count, precision, recall = len(kept), new_precision, new_recall


def _overlap(gold: Extraction, prediction: Extraction) -> tuple[float, float]:
    wanted, found = _slots(gold), _slots(prediction)
    readings = [found]
    if len(found) == 3 and any(verb in gold.relation for verb in _REPORTING):
        readings.append([found[0], found[2], found[1]])
    return max(_slot_overlap(wanted, reading) for reading in readings)


def _slots(extraction: Extraction) -> list[Counter[str]]:
    """The words of the relation, of the first argument, and of all the others."""
    first, others = extraction.arguments[:1], extraction.arguments[1:]
    texts = [extraction.relation, *first, *([" ".join(others)] if others else [])]
    return [Counter(text.split()) for text in texts]


def _slot_overlap(wanted: list[Counter[str]], found: list[Counter[str]]) -> tuple[float, float]:
    """Precision and recall in words. Slots that the gold lacks cost nothing."""
    shared = [(a & b).total() for a, b in zip(wanted, found, strict=False)]
    shared[0] += "be" in found[0] - wanted[0] and not _FORMS_OF_BE.isdisjoint(wanted[0])
    if not shared[0] or len(found) < len(wanted):
        return 0.0, 0.0
    found_words, wanted_words = (sum(map(Counter.total, s)) for s in (found[: len(wanted)], wanted))
    return sum(shared) / found_words, sum(shared) / wanted_words


SCORERS: dict[str, Callable[[list[Extraction], list[Extraction]], Iterator[_Gain]]] = {
    "carb": _carb,
    "oie-benchmark": _oie_benchmark,
}
