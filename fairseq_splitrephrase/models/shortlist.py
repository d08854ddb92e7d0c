"""The few symbols that a splitter needs: frequent ones, its source's, and their other forms."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from ..search.interface import padded
from ..text.words import stem
from .copy_decoder import CopyDecoder
from .int8 import Int8Linear
from .vocabulary import RowSubsets


class Shortlist:
    def __init__(
        self, decoder: CopyDecoder, size: int, texts: Sequence[str], separator: int, *, int8: bool
    ) -> None:
        """`texts` has the `piece_text` of every id."""
        self._decoder = decoder
        device = next(decoder.parameters()).device
        self._shared = decoder.subset(size, torch.tensor([separator], device=device))
        if int8:
            self._shared.project = Int8Linear(decoder.embed_tokens(self._shared.ids))
        # A split turns `residents` into `Residents`, and `bypassing` into `bypassed`.
        self._stems = [stem(text) for text in texts]
        self._rare_forms = defaultdict(list)
        shared = set(self._shared.ids.tolist())
        for token, key in enumerate(self._stems):
            if token not in shared:
                self._rare_forms[key].append(token)

    def of(self, sources: Tensor) -> RowSubsets:
        own = [
            sorted({form for token in row for form in self._rare_forms.get(self._stems[token], ())})
            or [-1]
            for row in sources.tolist()
        ]
        ids = padded(own, -1, sources.device)  # B x E
        embeddings = self._decoder.embed_tokens(ids.clamp(min=0))
        return RowSubsets(self._shared.project, self._shared.ids, ids, embeddings)
