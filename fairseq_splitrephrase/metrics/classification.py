"""Scores of sentence deletion and of discourse roles. All but the AUC run from 0 to 100."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.deletion.choice import THRESHOLD


@dataclass(frozen=True)
class DeletionScores:
    """Precision, recall and F1 are those of the deleted class."""

    precision: float
    recall: float
    f1: float
    accuracy: float
    auc: float


def score_deletions(deleted: NDArray[Any], probabilities: NDArray[Any]) -> DeletionScores:
    counts = confusion(deleted, probabilities >= THRESHOLD, 2)
    levels, bins = np.unique(probabilities, return_inverse=True)
    histogram = [np.bincount(bins[deleted == label], minlength=len(levels)) for label in (0, 1)]
    return DeletionScores(
        precision=float(100 * counts[1, 1] / max(counts[:, 1].sum(), 1)),
        recall=float(100 * counts[1, 1] / max(counts[1].sum(), 1)),
        f1=float(f1_by_class(counts)[1]),
        accuracy=float(100 * counts.trace() / counts.sum()),
        auc=auc_of_histogram(np.array(histogram)),
    )


def confusion(true: NDArray[Any], predicted: NDArray[Any], classes: int) -> NDArray[np.int64]:
    """A row for each true class, and a column for each predicted one."""
    return np.bincount(true * classes + predicted, minlength=classes**2).reshape(classes, classes)


def f1_by_class(counts: NDArray[Any]) -> NDArray[np.float64]:
    """From a confusion matrix, which training can sum over batches and workers."""
    return 200 * counts.diagonal() / np.maximum(counts.sum(axis=0) + counts.sum(axis=1), 1)


def auc_of_histogram(counts: NDArray[Any]) -> float:
    """ROC AUC from the counts of kept and of deleted sentences, 2 x bins of rising probability."""
    kept, deleted = counts
    pairs = kept.sum() * deleted.sum()
    return float(deleted @ (kept.cumsum() - kept / 2) / pairs) if pairs else 0.5
