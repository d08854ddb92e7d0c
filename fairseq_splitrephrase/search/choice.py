"""Which of a few given outputs a decoder prefers.

The outputs share long prefixes, and what follows a fork is mostly forced. So each is scored only up
to the token that sets it apart, and one pass along one of them scores them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise, takewhile

import torch

from .interface import CachedDecoder, State, padded


@dataclass
class Contest:
    outputs: Sequence[list[int]]  # no one is the start of another
    separator: int

    def __post_init__(self) -> None:
        self.alive = list(range(len(self.outputs)))
        self.symbols = sorted({token for output in self.outputs for token in output})
        self._read = 0

    def next_inputs(self, start: int) -> list[int]:
        """Up to the last fork; nothing, once it is decided. Where to cut is decided first."""
        rivals = {self._first_segment(index) for index in self.alive}
        if len(rivals) == 1:
            rivals = {tuple(self.outputs[index]) for index in self.alive}
        ordered = sorted(rivals)
        forks = [(_shared(a, b), a) for a, b in pairwise(ordered)]
        if not forks:
            return []
        self._last_fork, self._path = max(forks)
        return [start, *self._path][self._read : self._last_fork + 1]

    def accept(self, log_probs: list[list[float]]) -> int:
        """Takes those of `symbols` after each token read. Returns how many tokens to unread."""
        if not log_probs:
            return 0
        column = {symbol: place for place, symbol in enumerate(self.symbols)}
        steps = zip(log_probs, self._path[self._read :], strict=False)
        so_far = [0.0, *accumulate(row[column[token]] for row, token in steps)]

        def scored(index: int) -> tuple[float, int, int]:
            output = self.outputs[index]
            fork = min(_shared(output, self._path), self._last_fork)
            step = fork - self._read
            return so_far[step] + log_probs[step][column[output[fork]]], fork, index

        _, fork, best = max(map(scored, self.alive))
        prefix = self.outputs[best][: fork + 1]
        self.alive = [i for i in self.alive if self.outputs[i][: fork + 1] == prefix]
        self._read = fork + 1
        return self._last_fork - fork

    def _first_segment(self, index: int) -> tuple[int, ...]:
        output = self.outputs[index]
        end = output.index(self.separator) + 1 if self.separator in output else len(output)
        return tuple(output[:end])


def choose(
    decoder: CachedDecoder,
    state: State,
    contests: Sequence[Contest],
    *,
    eos: int,
    pad: int,
    device: torch.device,
) -> list[int]:
    """The winner of each contest, of which there is one for each row of `state`."""
    symbols = padded([contest.symbols for contest in contests], pad, device)  # B x K
    while any(inputs := [contest.next_inputs(eos) for contest in contests]):
        prediction = decoder.extend(state, padded(inputs, pad, device))
        rows = iter(prediction.log_probs_of(symbols).tolist())
        unread = [
            contest.accept(list(islice(rows, len(read))))
            for contest, read in zip(contests, inputs, strict=True)
        ]
        decoder.retract(state, torch.tensor(unread, device=device))
    return [contest.alive[0] for contest in contests]


def _shared(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(takewhile(bool, (x == y for x, y in zip(a, b, strict=False))))
