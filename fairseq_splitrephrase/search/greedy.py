"""Greedy decoding that checks many drafted tokens in one pass (Ge et al. 2022).

A pass reads the last output token and a draft. The decoder's own choices are kept for as long as
they agree with the draft, and once more, so the output is greedy's whatever the drafts are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

import torch

from .drafts import Drafter
from .interface import CachedDecoder, Prediction, State, padded

_MIN_ACTIVE_SHARE = 0.7  # dropping finished rows copies the cache, so wait until it pays

Choice = tuple[int, float, list[float]]  # a token, its log-probability, and those of the stops


@dataclass
class Hypothesis:
    drafter: Drafter
    max_length: int  # not counting </s>
    prefix: Sequence[int] = ()  # the output must start with these
    tokens: list[int] = field(default_factory=list)
    log_probs: list[float] = field(default_factory=list)
    stops: list[list[float]] = field(default_factory=list)  # each stop's, in each token's place

    def __post_init__(self) -> None:
        for token in self.prefix:
            self.drafter.advance(token)

    def next_inputs(self, eos: int) -> list[int]:
        """The last token and a draft; nothing, once finished."""
        if self.tokens[-1:] == [eos]:
            return []
        draft = [*self.prefix[len(self.tokens) :], *self.drafter.draft()]
        return (self.tokens[-1:] or [eos]) + draft[: self.max_length - len(self.tokens)]

    def forced(self, place: int, eos: int, free: int) -> int:
        if place == self.max_length:
            return eos
        return self.prefix[place] if place < len(self.prefix) else free

    def accept(self, read: list[int], choices: list[Choice], eos: int) -> int:
        """Takes choices up to the first that departs from the draft. Returns how many to unread."""
        for taken, (token, log_prob, stops) in enumerate(choices, 1):
            if len(self.tokens) >= len(self.prefix):
                self.drafter.advance(token)
            self.tokens.append(token)
            self.log_probs.append(log_prob)
            self.stops.append(stops)
            if token == eos or read[taken : taken + 1] != [token]:
                return len(read) - taken
        return 0


def decode_greedily(
    decoder: CachedDecoder,
    state: State,
    hypotheses: list[Hypothesis],
    *,
    eos: int,
    pad: int,
    device: torch.device,
    stops: Sequence[int] = (),
) -> None:
    """Completes the hypotheses, one for each row of `state`."""
    rows = hypotheses
    while active := [row for row, each in enumerate(rows) if each.tokens[-1:] != [eos]]:
        if len(active) < _MIN_ACTIVE_SHARE * len(rows):
            state = state.select(torch.tensor(active, device=device))
            rows = [rows[row] for row in active]
        inputs = [each.next_inputs(eos) for each in rows]
        prediction = decoder.extend(state, padded(inputs, pad, device))
        choices = iter(_choices(prediction, rows, inputs, eos, pad, stops))
        rejected = [
            each.accept(read, list(islice(choices, len(read))), eos)
            for each, read in zip(rows, inputs, strict=True)
        ]
        decoder.retract(state, torch.tensor(rejected, device=device))


def _choices(
    prediction: Prediction,
    rows: list[Hypothesis],
    inputs: list[list[int]],
    eos: int,
    pad: int,
    stops: Sequence[int],
) -> list[Choice]:
    """What comes after each of the N tokens read."""
    places = [
        range(len(each.tokens), len(each.tokens) + len(read))
        for each, read in zip(rows, inputs, strict=True)
    ]
    log_probs = prediction.log_probs()  # N x V
    # As in fairseq, padding is never chosen and no output is empty.
    log_probs[:, pad] = -torch.inf
    log_probs[[n for n, place in enumerate(chain(*places)) if not place], eos] = -torch.inf
    best, columns = log_probs.max(dim=1)
    tokens = prediction.tokens(columns.unsqueeze(1)).squeeze(1)

    forced = [
        [each.forced(p, eos, pad) for p in own] for each, own in zip(rows, places, strict=True)
    ]
    if any(token != pad for token in chain(*forced)):
        wanted = tokens.new_tensor(list(chain(*forced)))
        scores = prediction.target_log_probs(padded(forced, pad, tokens.device))
        tokens, best = wanted.where(wanted != pad, tokens), scores.where(wanted != pad, best)
    at_stops = prediction.log_probs_of(tokens.new_tensor(stops).expand(len(rows), -1))
    return list(zip(tokens.tolist(), best.tolist(), at_stops.tolist(), strict=True))
