"""Greedy decoding that checks many drafted tokens in one pass (Ge et al. 2022).

A pass reads the last output token and a draft. The decoder's own choices are kept for as long as
they agree with the draft, and once more, so the output is greedy's whatever the drafts are.
"""

from dataclasses import dataclass, field
from itertools import islice

import torch

from .drafts import Drafter
from .interface import CachedDecoder, Prediction, State, padded

_MIN_ACTIVE_SHARE = 0.7  # dropping finished rows copies the cache, so wait until it pays


@dataclass
class Hypothesis:
    drafter: Drafter
    max_length: int  # not counting </s>
    tokens: list[int] = field(default_factory=list)
    log_probs: list[float] = field(default_factory=list)

    def next_inputs(self, eos: int) -> list[int]:
        """The last token and a draft; nothing, once finished."""
        if self.tokens[-1:] == [eos]:
            return []
        draft = self.drafter.draft()
        return (self.tokens[-1:] or [eos]) + draft[: self.max_length - len(self.tokens)]

    def accept(self, read: list[int], choices: list[tuple[int, float]], eos: int) -> int:
        """Takes choices up to the first that departs from the draft. Returns how many to unread."""
        for taken, (token, log_prob) in enumerate(choices, 1):
            self.drafter.advance(token)
            self.tokens.append(token)
            self.log_probs.append(log_prob)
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
) -> None:
    """Completes the hypotheses, one for each row of `state`."""
    rows = hypotheses
    while active := [row for row, each in enumerate(rows) if each.tokens[-1:] != [eos]]:
        if len(active) < _MIN_ACTIVE_SHARE * len(rows):
            state = state.select(torch.tensor(active, device=device))
            rows = [rows[row] for row in active]
        inputs = [each.next_inputs(eos) for each in rows]
        prediction = decoder.extend(state, padded(inputs, pad, device))
        choices = iter(_choices(prediction, rows, inputs, eos, pad))
        rejected = [
            each.accept(read, list(islice(choices, len(read))), eos)
            for each, read in zip(rows, inputs, strict=True)
        ]
        decoder.retract(state, torch.tensor(rejected, device=device))


def _choices(
    prediction: Prediction, rows: list[Hypothesis], inputs: list[list[int]], eos: int, pad: int
) -> list[tuple[int, float]]:
    """The token after each of the N tokens read, and its log-probability."""
    places = [
        (place, each.max_length)
        for each, read in zip(rows, inputs, strict=True)
        for place in range(len(each.tokens), len(each.tokens) + len(read))
    ]
    log_probs = prediction.log_probs()  # N x V
    # As in fairseq, padding is never chosen, no output is empty, and the longest is made to end.
    log_probs[:, pad] = -torch.inf
    log_probs[[n for n, (place, _) in enumerate(places) if not place], eos] = -torch.inf
    columns = log_probs.argmax(dim=1, keepdim=True)
    columns[[n for n, (place, last) in enumerate(places) if place == last]] = eos
    tokens, best = prediction.tokens(columns), log_probs.gather(1, columns)
    return list(zip(tokens.flatten().tolist(), best.flatten().tolist(), strict=True))
