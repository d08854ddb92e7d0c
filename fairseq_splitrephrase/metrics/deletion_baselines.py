"""Deletion without reading: what a sentence's position and its document's length give away."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..corpora.deletion.records import Document

_BINS = 10


def labels_of(documents: list[Document]) -> NDArray[np.int64]:
    return np.array([label for document in documents for label in document.deleted], dtype=np.int64)


def positions_of(documents: list[Document]) -> NDArray[np.float64]:
    """N x 2: each sentence's place as a share of its document, and the log of that one's length."""
    lengths = [len(document.deleted) for document in documents]
    return np.array([(place / n, np.log(n)) for n in lengths for place in range(n)])


def logistic(train: NDArray[Any], labels: NDArray[Any], test: NDArray[Any]) -> NDArray[Any]:
    """Probabilities for `test`. The classes are balanced, or a rare one would never be chosen."""
    from sklearn.linear_model import LogisticRegression  # slow to import

    if labels.min() == labels.max():
        return np.full(len(test), float(labels[0]))
    model = LogisticRegression(class_weight="balanced", max_iter=1000).fit(train, labels)
    return model.predict_proba(test)[:, 1]


def feed_forward(
    train: NDArray[Any], labels: NDArray[Any], test: NDArray[Any], weight: float, seed: int
) -> NDArray[Any]:
    """After Zhong et al. 2020: features spread over Gaussian bins, under two hidden layers."""
    from sklearn.neural_network import MLPClassifier

    centres = np.linspace(train.min(axis=0), train.max(axis=0), _BINS)  # bins x features
    widths = np.maximum(centres[1] - centres[0], 1e-6)

    def binned(features: NDArray[Any]) -> NDArray[Any]:
        distances = (features[:, None] - centres) / widths
        return np.exp(-(distances**2) / 2).reshape(len(features), -1)

    model = MLPClassifier((64, 32), tol=1e-3, random_state=seed)
    model.fit(binned(train), labels, sample_weight=np.where(labels, weight, 1.0))
    return model.predict_proba(binned(test))[:, 1]
