"""The cost of more target tokens after those already read: with a cache, or without."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol

import torch
from torch import Tensor

from .interface import CachedDecoder, State, padded
from .targets import Step


class Scorer(Protocol):
    cached: ClassVar[bool]

    def select(self, rows: Sequence[int]) -> "Scorer":
        """An independent copy with these rows, which may repeat."""

    def read(self, steps: Sequence[Step]) -> list[float]:
        """Advances each row by its step, and returns the step's unsmoothed NLL."""


@dataclass
class CachedScorer:
    cached: ClassVar[bool] = True

    decoder: CachedDecoder
    state: State
    pad: int
    device: torch.device

    def select(self, rows: Sequence[int]) -> "CachedScorer":
        return replace(self, state=self.state.select(torch.tensor(rows, device=self.device)))

    def read(self, steps: Sequence[Step]) -> list[float]:
        inputs = padded([step.inputs for step in steps], self.pad, self.device)  # B x T
        outputs = padded([step.outputs for step in steps], self.pad, self.device)  # B x T
        log_probs = self.decoder.extend(self.state, inputs).target_log_probs(outputs)  # N
        grid = log_probs.new_zeros(inputs.shape).masked_scatter_(inputs != self.pad, log_probs)
        return grid.sum(dim=1).neg().tolist()


@dataclass
class UncachedScorer:
    """For stock models: every step decodes its rows again from their first token."""

    cached: ClassVar[bool] = False

    decode: Callable[[Tensor, Tensor], Tensor]  # B source rows, B x T inputs -> B x T x V
    history: list[tuple[int, list[int]]]  # for each row, its source row and the tokens it has read
    pad: int
    device: torch.device

    def select(self, rows: Sequence[int]) -> "UncachedScorer":
        return replace(self, history=[self.history[row] for row in rows])

    def read(self, steps: Sequence[Step]) -> list[float]:
        rows = list(zip(self.history, steps, strict=True))
        self.history = [(source, read + step.inputs) for (source, read), step in rows]
        sources = torch.tensor([source for source, _ in self.history], device=self.device)
        inputs = padded([read for _, read in self.history], self.pad, self.device)  # B x T
        outputs = padded(
            [[self.pad] * len(read) + step.outputs for (_, read), step in rows],
            self.pad,
            self.device,
        )
        log_probs = self.decode(sources, inputs).gather(2, outputs.unsqueeze(2)).squeeze(2)
        return log_probs.masked_fill(outputs == self.pad, 0).sum(dim=1).neg().tolist()
