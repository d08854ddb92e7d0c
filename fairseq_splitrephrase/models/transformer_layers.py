"""The forward pass of fairseq's Transformer layers, on packed tokens and a multi-token cache.

fairseq's own takes one token at a time on top of its cache, holds all rows to one length, and
reads projection weights directly, which bypasses adapters and int8.
Shapes: N packed tokens of a B x T grid, C channels, H heads of D, L cached places, S source places.
"""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from fairseq.modules.transformer_layer import (
    TransformerDecoderLayerBase,
    TransformerEncoderLayerBase,
)
from torch import Tensor, nn

from .attention import View, project
from .packing import Packing

_SPARE_PLACES = 32  # a cache grows by this much more than it must, so that it seldom grows


def encoder_layer(layer: TransformerEncoderLayerBase, x: Tensor, view: View) -> Tensor:
    def attend(x: Tensor) -> Tensor:
        queries, memory = project(layer.self_attn, x).split([1, 2], dim=1)
        return view.attend(layer.self_attn, queries.squeeze(1), view.packing.pad(memory))

    return _feed_forward(layer, _residual(layer, layer.self_attn_layer_norm, attend, x))


class DecoderPass:
    """One pass of new tokens through the decoder's layers, on top of what each row has read."""

    def __init__(self, packing: Packing, lengths: Tensor, source_real: Tensor) -> None:
        self._packing = packing
        self.positions = lengths[packing.rows] + packing.places  # N
        self._extent = int(self.positions.max()) + 1
        steps = torch.arange(packing.real.size(1), device=lengths.device)
        places = torch.arange(self._extent, device=lengths.device)
        self._past = View(packing, places <= (lengths[:, None] + steps).unsqueeze(2))
        self._source = View(packing, source_real.unsqueeze(1))

    def layer(
        self, layer: TransformerDecoderLayerBase, x: Tensor, cache: Tensor | None, memory: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`cache` is B x L x 2 x H x D and `memory` B x S x 2 x H x D. Returns x and the cache."""

        def attend_to_past(x: Tensor) -> Tensor:
            nonlocal cache
            queries, new = project(layer.self_attn, x).split([1, 2], dim=1)
            cache = self._written(cache, new)
            return self._past.attend(layer.self_attn, queries.squeeze(1), cache[:, : self._extent])

        def attend_to_source(x: Tensor) -> Tensor:
            attention = layer.encoder_attn
            queries = attention.q_proj(x).view(len(x), attention.num_heads, -1)
            return self._source.attend(attention, queries, memory)

        x = _residual(layer, layer.self_attn_layer_norm, attend_to_past, x)
        x = _residual(layer, layer.encoder_attn_layer_norm, attend_to_source, x)
        assert cache is not None
        return _feed_forward(layer, x), cache

    def _written(self, cache: Tensor | None, new: Tensor) -> Tensor:
        if cache is None:
            return self._packing.pad(new)
        if cache.size(1) < self._extent:
            cache = F.pad(cache, (0, 0) * 3 + (0, self._extent + _SPARE_PLACES - cache.size(1)))
        cache[self._packing.rows, self.positions] = new
        return cache


def _feed_forward(layer: TransformerEncoderLayerBase, x: Tensor) -> Tensor:
    def transform(x: Tensor) -> Tensor:
        return layer.fc2(layer.activation_dropout_module(layer.activation_fn(layer.fc1(x))))

    return _residual(layer, layer.final_layer_norm, transform, x)


def _residual(
    layer: TransformerEncoderLayerBase,
    norm: nn.Module,
    block: Callable[[Tensor], Tensor],
    x: Tensor,
) -> Tensor:
    if layer.normalize_before:
        return x + layer.dropout_module(block(norm(x)))
    return norm(x + layer.dropout_module(block(x)))
