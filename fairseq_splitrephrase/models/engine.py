"""A copy model, set up to decode fast. `split` and fairseq-generate's --draft both run this."""

from collections.abc import Sequence

import torch

from ..search.choice import Contest, choose
from ..search.drafts import Drafter, piece_text
from ..search.greedy import Hypothesis, decode_greedily
from ..search.interface import padded
from .adapter import merge_adapters
from .copy_decoder import DecoderState
from .copy_model import CopyModel
from .int8 import int8_is_available, quantise_layers
from .separator import separator_index
from .shortlist import Shortlist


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
                model.decoder, shortlist, self._texts, self.separator, int8=int8
            )

    @torch.inference_mode()
    def decode(self, sources: Sequence[list[int]], max_lengths: Sequence[int]) -> list[Hypothesis]:
        """The greedy output for each source. Both end with </s>."""
        found = [
            Hypothesis(Drafter(source, self._texts, self.separator), min(length, self.longest))
            for source, length in zip(sources, max_lengths, strict=True)
        ]
        decoder, state = self.model.decoder, self._start(sources, [[] for _ in sources])
        decode_greedily(decoder, state, found, eos=self._eos, pad=self._pad, device=self.device)
        return found

    @torch.inference_mode()
    def choose(self, sources: Sequence[list[int]], outputs: Sequence[list[list[int]]]) -> list[int]:
        """For each source, the place of the best among its outputs. All end with </s>."""
        contests = [Contest(each, self.separator) for each in outputs]
        decoder, state = self.model.decoder, self._start(sources, [c.symbols for c in contests])
        return choose(decoder, state, contests, eos=self._eos, pad=self._pad, device=self.device)

    def _start(self, sources: Sequence[list[int]], also: list[list[int]]) -> DecoderState:
        """`also` has, for each source, further symbols that a shortlist must hold."""
        encoded = self.model.encoder(padded(sources, self._pad, self.device))
        if self._shortlist is None:
            return self.model.decoder.start(encoded)
        needed = torch.cat([encoded.tokens, padded(also, self._pad, self.device).long()], dim=1)
        return self.model.decoder.start(encoded, self._shortlist.of(needed))
