"""What our decoders share: one cached step, on which training, PIT and decoding all stand."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from fairseq.models import FairseqIncrementalDecoder
from torch import Tensor, nn

from .copy_head import CopyHead, CopySource, Encoded, Mixture
from .packing import Packing
from .vocabulary import SharedSubset, Vocabulary


@dataclass
class DecoderState:
    """Every tensor has one row per hypothesis, first. It implements `search.interface.State`."""

    vocabulary: Vocabulary
    source: CopySource
    memory: list[Tensor]  # worked out from the source, and never changed
    origins: Tensor  # B, the source of each row
    cache: list[Tensor]  # worked out from the tokens read; empty before the first
    lengths: Tensor  # B, the tokens read

    def select(self, rows: Tensor) -> "DecoderState":
        vocabulary, source, memory = self.vocabulary, self.source, self.memory
        origins = self.origins[rows]
        if not torch.equal(origins, self.origins):  # a beam mostly reorders within each source
            vocabulary, source = vocabulary.select(rows), source.select(rows)
            memory = [tensor.index_select(0, rows) for tensor in memory]
        cache = [tensor.index_select(0, rows) for tensor in self.cache]
        return DecoderState(vocabulary, source, memory, origins, cache, self.lengths[rows])


class CopyDecoder(FairseqIncrementalDecoder):
    """It implements `search.interface.CachedDecoder`. Input and output embeddings are tied."""

    embed_tokens: nn.Module
    copy_head: CopyHead
    added_source_tokens = 0  # put before each source by the encoder

    def read_source(self, encoded: Encoded) -> list[Tensor]:
        """The state's memory."""
        raise NotImplementedError

    def read_tokens(self, state: DecoderState, tokens: Tensor, packing: Packing) -> Tensor:
        """N x C features for B x T tokens. Updates the state's cache and lengths."""
        raise NotImplementedError

    def retract(self, state: DecoderState, counts: Tensor) -> None:
        raise NotImplementedError

    def start(self, encoded: Encoded, vocabulary: Vocabulary | None = None) -> DecoderState:
        vocabulary = vocabulary or Vocabulary(self.output_layer)
        origins = torch.arange(len(encoded.tokens), device=encoded.tokens.device)
        source = self.copy_head.read(encoded, vocabulary)
        memory = self.read_source(encoded)
        return DecoderState(vocabulary, source, memory, origins, [], torch.zeros_like(origins))

    def extend(self, state: DecoderState, tokens: Tensor) -> Mixture:
        packing = Packing(tokens != self.dictionary.pad())
        features = self.read_tokens(state, tokens, packing)
        return self.copy_head(features, packing, state.source, state.vocabulary)

    def subset(self, frequent: int, *tokens: Tensor) -> SharedSubset:
        """The dictionary's first `frequent` symbols, and the given tokens."""
        count = min(max(frequent, self.dictionary.nspecial), len(self.dictionary))
        first = torch.arange(count, device=tokens[0].device)
        ids = torch.cat([first, *(each.flatten() for each in tokens)]).unique()
        return SharedSubset(partial(F.linear, weight=self.embed_tokens(ids)), ids)

    def output_layer(self, features: Tensor) -> Tensor:
        return F.linear(features, self.embed_tokens.get_parameter("weight"))

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
        **unused: Any,
    ) -> tuple[Tensor, dict[str, Any]]:
        """fairseq's interface. The logits are log-probabilities, which a softmax leaves alone."""
        if incremental_state is None:
            state, tokens = self.start(encoder_out), prev_output_tokens
        elif "state" in incremental_state:
            state, tokens = incremental_state["state"], prev_output_tokens[:, -1:]
        else:
            state, tokens = self.start(encoder_out), prev_output_tokens
            incremental_state["state"] = state
        packing = Packing(tokens != self.dictionary.pad())
        right_padded = packing.right_padded()
        tokens = right_padded.pad(packing.pack(tokens))
        mixture = self.extend(state, tokens.masked_fill(~right_padded.real, self.dictionary.pad()))
        attention = mixture.pointer[:, self.added_source_tokens :].exp()
        return packing.pad(mixture.log_probs()), {"attn": [packing.pad(attention)]}

    def reorder_incremental_state_scripting(
        self, incremental_state: dict[str, Any], new_order: Tensor
    ) -> None:
        incremental_state["state"] = incremental_state["state"].select(new_order)
