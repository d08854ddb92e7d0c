"""A copy model, set up to decode fast. `split` and fairseq-generate's --draft both run this."""

from collections.abc import Sequence

import torch

from ..data.separator import separator_index
from ..search.drafts import Drafter, piece_text
from ..search.greedy import Hypothesis, decode_greedily
from ..search.interface import padded
from .adapter import merge_adapters
from .copy_model import CopyModel
from .int8 import int8_is_available, quantise_layers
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
        int8 = int8 and int8_is_available(self.device)
        model.eval()
        if int8:
            quantise_layers(model.encoder)
            quantise_layers(model.decoder)
        merge_adapters(model)
        self._shortlist = None
        if shortlist:
            self._shortlist = Shortlist(
                model.decoder, shortlist, self._texts, self.separator, int8=int8
            )

    @torch.inference_mode()
    def decode(
        self,
        sources: Sequence[list[int]],
        max_lengths: Sequence[int],
        prefixes: Sequence[Sequence[int]] | None = None,
    ) -> list[Hypothesis]:
        """The greedy output for each source, which ends with </s>. It starts with its prefix."""
        pad, eos, decoder = self.dictionary.pad(), self.dictionary.eos(), self.model.decoder
        encoded = self.model.encoder(padded(sources, pad, self.device))
        vocabulary = self._shortlist.of(encoded.tokens) if self._shortlist else None
        prefixes = prefixes or [()] * len(sources)
        hypotheses = [
            Hypothesis(Drafter(source, self._texts, self.separator), min(n, self.longest), prefix)
            for source, n, prefix in zip(sources, max_lengths, prefixes, strict=True)
        ]
        state = decoder.start(encoded, vocabulary)
        decode_greedily(decoder, state, hypotheses, eos=eos, pad=pad, device=self.device)
        return hypotheses
