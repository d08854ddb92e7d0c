"""A copy model, set up to decode fast. `split` and fairseq-generate's --draft both run this."""

import math
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor

from ..data.separator import separator_index
from ..search.choice import Contest, choose
from ..search.drafts import Drafter, piece_text
from ..search.greedy import Hypothesis, decode_greedily
from ..search.interface import padded
from .adapter import merge_adapters
from .copy_decoder import DecoderState
from .copy_head import Encoded
from .copy_model import CopyModel
from .int8 import int8_is_available, quantise_layers
from .shortlist import Shortlist

_MIN_PIECE = 4  # tokens
_MIN_CUT_ODDS = 0.1  # of the likeliest cut, against no cut at all


class Engine:
    """Changes the model for good. Without `shortlist` and `int8`, it is plain greedy search."""

    @torch.no_grad()
    def __init__(self, model: CopyModel, shortlist: int = 0, *, int8: bool = False) -> None:
        self.model = model
        self.dictionary = model.decoder.dictionary
        self.separator = separator_index(self.dictionary)
        self.device = next(model.parameters()).device
        self.longest = int(model.decoder.max_positions()) - 1  # output, without its </s>
        self._texts = [piece_text(symbol) for symbol in self.dictionary.symbols]
        self._pad, self._eos = self.dictionary.pad(), self.dictionary.eos()
        self._stops = [token for token, text in enumerate(self._texts) if text == "."]
        int8 = int8 and int8_is_available(self.device)
        model.eval()
        if int8:
            quantise_layers(model.encoder)
            quantise_layers(model.decoder)
            # What is left would keep the whole mapped file of float32 weights in memory.
            for parameter in model.parameters():
                parameter.data = parameter.data.clone()
        merge_adapters(model)
        self._shortlist = None
        if shortlist:
            self._shortlist = Shortlist(
                model.decoder, shortlist, self._texts, [self.separator, *self._stops], int8=int8
            )

    @torch.inference_mode()
    def decode(
        self, sources: Sequence[list[int]], max_lengths: Sequence[int], *, insist: bool = False
    ) -> list[Hypothesis]:
        """The greedy output for each source, which ends with </s>.

        Greedy search can pass every place to cut, though the model is sure that there is one.
        With `insist`, such an output is decoded again, cut at the likeliest place.
        """
        encoded = self._encode(sources)
        found = [self._hypothesis(*row) for row in zip(sources, max_lengths, strict=True)]
        self._complete(encoded, found)
        prefixes = {row: self._likeliest_cut(each) for row, each in enumerate(found) if insist}
        if rows := [row for row, prefix in prefixes.items() if prefix]:
            for row in rows:
                found[row] = self._hypothesis(sources[row], max_lengths[row], prefixes[row])
            again = encoded.select(torch.tensor(rows, device=self.device))
            self._complete(again, [found[row] for row in rows])
        return found

    @torch.inference_mode()
    def choose(self, sources: Sequence[list[int]], outputs: Sequence[list[list[int]]]) -> list[int]:
        """For each source, the place of the best among its outputs. All end with </s>."""
        contests = [Contest(each, self.separator) for each in outputs]
        needed = [[*source, *c.symbols] for source, c in zip(sources, contests, strict=True)]
        state = self._start(self._encode(sources), padded(needed, self._pad, self.device))
        decoder = self.model.decoder
        return choose(decoder, state, contests, eos=self._eos, pad=self._pad, device=self.device)

    def _encode(self, sources: Sequence[list[int]]) -> Encoded:
        return self.model.encoder(padded(sources, self._pad, self.device))

    def _start(self, encoded: Encoded, needed: Tensor) -> DecoderState:
        vocabulary = self._shortlist.of(needed) if self._shortlist else None
        return self.model.decoder.start(encoded, vocabulary)

    def _hypothesis(
        self, source: list[int], max_length: int, prefix: Sequence[int] = ()
    ) -> Hypothesis:
        drafter = Drafter(source, self._texts, self.separator)
        return Hypothesis(drafter, min(max_length, self.longest), prefix)

    def _complete(self, encoded: Encoded, hypotheses: list[Hypothesis]) -> None:
        decode_greedily(
            self.model.decoder,
            self._start(encoded, encoded.tokens),
            hypotheses,
            eos=self._eos,
            pad=self._pad,
            device=self.device,
            stops=self._stops,
        )

    def _likeliest_cut(self, found: Hypothesis) -> list[int]:
        """The start of a split, if `found` is none and is less likely than not."""
        if self.separator in found.tokens or sum(found.log_probs) > math.log(0.5):
            return []
        so_far = [0.0, *accumulate(found.log_probs)]
        cuts = [
            (so_far[place] + log_prob, [*found.tokens[:place], stop, self.separator])
            for place in range(_MIN_PIECE, len(found.tokens) - _MIN_PIECE)
            for stop, log_prob in zip(self._stops, found.stops[place], strict=True)
        ]
        score, prefix = max(cuts, default=(-math.inf, []))
        return prefix if score > so_far[-1] + math.log(_MIN_CUT_ODDS) else []
