"""All that the searches know of a decoder.

Shapes: B rows, T new tokens per row, N = the real (unpadded) tokens among them in row order,
V output columns.
"""

from collections.abc import Sequence
from typing import Any, Protocol

import torch
from torch import Tensor


class State(Protocol):
    """What a decoder remembers of each row: its source, and the tokens it has read."""

    def select(self, rows: Tensor) -> "State":
        """An independent copy with these rows, which may repeat."""


class Prediction(Protocol):
    """The next-token distribution after each new token."""

    def log_probs(self) -> Tensor:
        """N x V. fairseq's special symbols always have their own ids as columns."""

    def log_probs_of(self, symbols: Tensor) -> Tensor:
        """B x K dictionary ids as N x K: each token gets those of its row."""

    def tokens(self, columns: Tensor) -> Tensor:
        """N x K columns as N x K dictionary ids."""

    def target_log_probs(self, targets: Tensor) -> Tensor:
        """B x T targets, padded as the tokens were, as N log-probabilities."""


class CachedDecoder(Protocol):
    def extend(self, state: Any, tokens: Tensor) -> Prediction:
        """Reads B x T right-padded tokens on top of `state`, which it updates."""

    def retract(self, state: Any, counts: Tensor) -> None:
        """Forgets, in each row, that many of the tokens of the last `extend`."""


def padded(rows: Sequence[Sequence[int]], pad: int, device: torch.device) -> Tensor:
    """Rows of ids as a right-padded B x T tensor."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[pad] * (width - len(row))] for row in rows], device=device)
