"""Between a padded B x T grid and its N real tokens, so that padding costs no matrix product."""

import torch
from torch import Tensor


class Packing:
    def __init__(self, real: Tensor) -> None:
        self.real = real  # B x T, true at the real tokens
        self.rows, self.places = real.nonzero(as_tuple=True)  # N, N
        self.is_full = len(self.rows) == real.numel()
        self._index = self.rows * real.size(1) + self.places

    @classmethod
    def of_lengths(cls, lengths: Tensor, width: int | None = None) -> "Packing":
        """For right-padded rows, as wide as the longest unless `width` is given."""
        places = torch.arange(int(lengths.max()) if width is None else width, device=lengths.device)
        return cls(places < lengths.unsqueeze(1))

    def pack(self, grid: Tensor) -> Tensor:
        """B x T x ... as N x ..."""
        flat = grid.flatten(0, 1)
        return flat if self.is_full else flat.index_select(0, self._index)

    def pad(self, packed: Tensor) -> Tensor:
        """N x ... as B x T x ..., with zeros for padding."""
        if not self.is_full:
            grid = packed.new_zeros(self.real.numel(), *packed.shape[1:])
            packed = grid.index_copy_(0, self._index, packed)
        return packed.unflatten(0, self.real.shape)

    def right_padded(self) -> "Packing":
        """The same tokens, moved to the start of their rows."""
        return Packing.of_lengths(self.real.sum(dim=1), self.real.size(1))
