"""The symbols that an output layer scores: all of them, or a subset that costs less.

Each symbol has a column of the logits. A subset always holds the sources' tokens, so that copying
and generating mix over the same columns.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from .packing import Packing

Projection = Callable[[Tensor], Tensor]  # N x C features -> N x V logits


@dataclass
class Vocabulary:
    """The whole dictionary: a symbol's column is its id."""

    project: Projection

    def logits(self, features: Tensor, packing: Packing) -> Tensor:
        return self.project(features)

    def columns(self, tokens: Tensor) -> Tensor:
        """B x T ids as B x T columns."""
        return tokens

    def tokens(self, columns: Tensor, packing: Packing) -> Tensor:
        """N x K columns as N x K ids."""
        return columns

    def select(self, rows: Tensor) -> "Vocabulary":
        return self


@dataclass
class SharedSubset(Vocabulary):
    """One subset for all rows."""

    ids: Tensor  # V, ascending

    def columns(self, tokens: Tensor) -> Tensor:
        return torch.searchsorted(self.ids, tokens.contiguous())

    def tokens(self, columns: Tensor, packing: Packing) -> Tensor:
        return self.ids[columns]


@dataclass
class RowSubsets(SharedSubset):
    """A shared subset, then E symbols of each row's own, so that no row depends on another."""

    own_ids: Tensor  # B x E, where -1 is padding
    own_embeddings: Tensor  # B x E x C

    def logits(self, features: Tensor, packing: Packing) -> Tensor:
        own = packing.pad(features) @ self.own_embeddings.transpose(1, 2)  # B x T x E
        own = own.masked_fill_(self.own_ids.unsqueeze(1) < 0, -torch.inf)
        return torch.cat([self.project(features), packing.pack(own)], dim=1)

    def columns(self, tokens: Tensor) -> Tensor:
        is_own, place = (tokens.unsqueeze(2) == self.own_ids.unsqueeze(1)).max(dim=2)  # B x T
        return torch.where(is_own, len(self.ids) + place, super().columns(tokens))

    def tokens(self, columns: Tensor, packing: Packing) -> Tensor:
        place = columns - len(self.ids)
        own = self.own_ids[packing.rows.unsqueeze(1), place.clamp(min=0)]
        return torch.where(place >= 0, own, self.ids[columns.clamp(max=len(self.ids) - 1)])

    def select(self, rows: Tensor) -> "RowSubsets":
        return replace(
            self,
            own_ids=self.own_ids[rows],
            own_embeddings=self.own_embeddings.index_select(0, rows),
        )
