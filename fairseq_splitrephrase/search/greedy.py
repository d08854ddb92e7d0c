"""Greedy decoding that checks many drafted tokens in one pass (Ge et al. 2022).

A pass reads the last output token and a draft. The decoder's own choices are kept for as long as
they agree with the draft, and once more, so the output is greedy's whatever the drafts are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch

from .drafts import Drafter
from .interface import CachedDecoder, State, padded

_MIN_ACTIVE_SHARE = 0.7  # dropping finished rows copies the cache, so wait until it pays


@dataclass
class Hypothesis:
    drafter: Drafter
    max_length: int  # not counting </s>
    prefix: Sequence[int] = ()  # the output must start with these
    tokens: list[int] = field(default_factory=list)
    log_probs: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        for token in self.prefix:
            self.drafter.advance(token)

    def draft(self) -> list[int]:
        draft = [*self.prefix[len(self.tokens) :], *self.drafter.draft()]
        return draft[: self.max_length - len(self.tokens)]

    def append(self, token: int, log_prob: float) -> None:
        if len(self.tokens) >= len(self.prefix):
            self.drafter.advance(token)
        self.tokens.append(token)
        self.log_probs.append(log_prob)


def decode_greedily(
    decoder: CachedDecoder,
    state: State,
    hypotheses: list[Hypothesis],
    *,
    eos: int,
    pad: int,
    device: torch.device,
) -> None:
    """Completes the hypotheses, one for each row of `state`. As in fairseq, none is empty."""
    rows = hypotheses
    while active := [row for row, each in enumerate(rows) if each.tokens[-1:] != [eos]]:
        if len(active) < _MIN_ACTIVE_SHARE * len(rows):
            state = state.select(torch.tensor(active, device=device))
            rows, active = [rows[row] for row in active], list(range(len(active)))
        inputs: list[list[int]] = [[] for _ in rows]
        for row in active:
            inputs[row] = (rows[row].tokens[-1:] or [eos]) + rows[row].draft()

        prediction = decoder.extend(state, padded(inputs, pad, device))
        log_probs = prediction.log_probs()  # N x V
        log_probs[:, pad] = -torch.inf
        starts = [0]
        for each, read in zip(rows, inputs, strict=True):
            if read and not each.tokens:
                log_probs[starts[-1], eos] = -torch.inf
            starts.append(starts[-1] + len(read))
        best, columns = log_probs.max(dim=1, keepdim=True)
        choices = list(
            zip(prediction.tokens(columns)[:, 0].tolist(), best[:, 0].tolist(), strict=True)
        )
        forced = _forced_tokens(rows, inputs, eos)
        if any(token is not None for token in forced):
            wanted = [[pad if t is None else t for t in forced[a:b]] for a, b in _spans(starts)]
            scores = prediction.target_log_probs(padded(wanted, pad, device)).tolist()
            for index, token in enumerate(forced):
                if token is not None:
                    choices[index] = token, scores[index]

        rejected = [
            _accept(each, read, choices[a:b], eos)
            for each, read, (a, b) in zip(rows, inputs, _spans(starts), strict=True)
        ]
        decoder.retract(state, torch.tensor(rejected, device=device))


def _spans(starts: list[int]) -> list[tuple[int, int]]:
    return list(zip(starts, starts[1:], strict=False))


def _forced_tokens(rows: list[Hypothesis], inputs: list[list[int]], eos: int) -> list[int | None]:
    """For each of the N tokens read, what must follow it: the prefix, or </s> at the limit."""
    return [
        eos
        if place == each.max_length
        else each.prefix[place]
        if place < len(each.prefix)
        else None
        for each, read in zip(rows, inputs, strict=True)
        for place in range(len(each.tokens), len(each.tokens) + len(read))
    ]


def _accept(each: Hypothesis, read: list[int], choices: list[tuple[int, float]], eos: int) -> int:
    """Takes choices up to the first that departs from the draft. Returns the tokens to unread."""
    for taken, (token, log_prob) in enumerate(choices, 1):
        each.append(token, log_prob)
        if token == eos or read[taken : taken + 1] != [token]:
            return len(read) - taken
    return 0
