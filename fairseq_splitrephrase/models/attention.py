"""Multi-head attention from packed tokens, on the weights of fairseq's module.

Shapes: N packed tokens of a B x T grid, C channels, H heads of D, L places to attend to.
"""

from functools import cached_property

import torch
import torch.nn.functional as F
from fairseq.modules import MultiheadAttention
from torch import Tensor, nn

from .packing import Packing


def projections(attention: MultiheadAttention) -> list[nn.Module]:
    """The projections that share an input. `fused_proj`, where it is set, stands for them all."""
    shared = [attention.k_proj, attention.v_proj]
    return [attention.q_proj, *shared] if attention.self_attention else shared


def project(attention: MultiheadAttention, x: Tensor) -> Tensor:
    """N x C as N x (3 or 2) x H x D: queries (in self-attention only), keys and values."""
    if hasattr(attention, "fused_proj"):
        parts = attention.fused_proj(x)
    else:
        parts = torch.cat([linear(x) for linear in projections(attention)], dim=1)
    return parts.view(len(x), -1, attention.num_heads, attention.head_dim)


class View:
    """What each token may attend to. One serves all the layers of a pass."""

    def __init__(self, packing: Packing, visible: Tensor) -> None:
        self.packing = packing
        self._visible = visible  # B x (T or 1) x L

    def attend(self, attention: MultiheadAttention, queries: Tensor, memory: Tensor) -> Tensor:
        """N x H x D queries over B x L x 2 x H x D keys and values, as N x C."""
        memory = memory.permute(2, 0, 3, 1, 4)  # 2 x B x H x L x D
        if getattr(attention, "row_by_row", False):
            context = self._row_by_row(queries, memory)
        else:
            dropout = attention.dropout_module.p if attention.training else 0.0
            context = self._together(queries, memory, dropout)
        return attention.out_proj(context.flatten(1))

    def _together(self, queries: Tensor, memory: Tensor, dropout: float) -> Tensor:
        if torch.is_autocast_enabled("cpu"):  # whose bfloat16 attention is several times slower
            queries, memory = queries.float(), memory.float()
        queries = self.packing.pad(queries).transpose(1, 2)
        keys, values = memory.unbind()
        with torch.autocast("cpu", enabled=False):
            context = F.scaled_dot_product_attention(
                queries, keys, values, self._visible.unsqueeze(1), dropout
            )
        return self.packing.pack(context.transpose(1, 2))

    def _row_by_row(self, queries: Tensor, memory: Tensor) -> Tensor:
        """No row's shape depends on another's padding, so neither does any bit of its result.

        int8 needs that: one bit can tip a rounding, and a rounding can change a word.
        """
        queries = queries.transpose(0, 1).unsqueeze(0)  # 1 x H x N x D
        keys, values = memory.unbind()
        parts = [
            F.scaled_dot_product_attention(queries[:, :, tokens], keys[seen], values[seen], mask)
            for tokens, seen, mask in self._rows
        ]
        return torch.cat([part[0].transpose(0, 1) for part in parts])

    @cached_property
    def _rows(self) -> list[tuple[slice, tuple[slice, slice, slice], Tensor | None]]:
        """For each row with tokens: their packed places, what they see, and a mask if needed."""
        rows, start = [], 0
        for row, count in enumerate(self.packing.real.sum(dim=1).tolist()):
            if count:
                visible = self._visible[row, :count]
                extent = int(visible[-1].nonzero()[-1]) + 1
                mask = None if visible[:, :extent].all() else visible[:, :extent]
                seen = slice(row, row + 1), slice(None), slice(extent)
                rows.append((slice(start, start + count), seen, mask))
                start += count
        return rows
