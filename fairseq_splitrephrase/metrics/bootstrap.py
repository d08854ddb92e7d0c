"""The paired bootstrap (Koehn 2004): how far a score would move on another sample of inputs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SAMPLES = 1000


class Estimate(NamedTuple):
    """A value, its 95% interval, and the two-sided p-value against zero."""

    value: float
    low: float
    high: float
    p: float


def bootstrap(statistic: Callable[[NDArray[np.int64]], float], size: int) -> Estimate:
    """`statistic` scores the inputs at some of `size` indices. To compare two systems, it returns
    their difference on those same inputs."""
    rng = np.random.default_rng(0)
    samples = np.array([statistic(rng.integers(size, size=size)) for _ in range(_SAMPLES)])
    low, high = np.percentile(samples, [2.5, 97.5])
    beyond_zero = min((samples <= 0).sum(), (samples >= 0).sum())
    p = min(1.0, 2 * (beyond_zero + 1) / (_SAMPLES + 1))
    return Estimate(float(statistic(np.arange(size))), float(low), float(high), float(p))
