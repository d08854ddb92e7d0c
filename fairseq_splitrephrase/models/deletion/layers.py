"""What the profiler and the deletion model are built from."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..packing import Packing


class BiLstm(nn.Module):
    """Reads N x C vectors as the rows of a right-padded grid.

    The backward half reads each row mirrored within its length. So padding always comes last and
    needs no packed sequence, which is slow to train on a CPU.
    """

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, units, batch_first=True)
        self.backwards = nn.LSTM(inputs, units, batch_first=True)

    def forward(self, x: Tensor, packing: Packing) -> Tensor:
        last_places = packing.real.sum(dim=1)[packing.rows] - 1
        mirror = torch.arange(len(x), device=x.device) + last_places - 2 * packing.places  # N
        ahead = packing.pack(self.forwards(packing.pad(x))[0])
        back = packing.pack(self.backwards(packing.pad(x.index_select(0, mirror)))[0])
        return torch.cat([ahead, back.index_select(0, mirror)], dim=1)  # N x 2 units


class AttentionPooling(nn.Module):
    """A weighted sum of each row's vectors: N x C as B x C."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def forward(self, x: Tensor, packing: Packing) -> Tensor:
        scores = packing.pad(self.score(x).squeeze(1)).masked_fill(~packing.real, -torch.inf)
        weighted = packing.pack(scores.softmax(dim=1)).unsqueeze(1) * x
        return x.new_zeros(len(scores), x.size(1)).index_add_(0, packing.rows, weighted)


class SelfAttention(nn.Module):
    """One head, added to its input, so that a sentence's own vector survives the averaging."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(width, 3 * width)

    def forward(self, x: Tensor, packing: Packing) -> Tensor:
        # each B x 1 x T x C
        query, key, value = packing.pad(self.query_key_value(x)).unsqueeze(1).chunk(3, dim=3)
        attended = F.scaled_dot_product_attention(query, key, value, packing.real[:, None, None])
        return x + packing.pack(attended.squeeze(1))


def with_neighbours(x: Tensor, packing: Packing, reach: int = 2) -> Tensor:
    """N x 3C: each vector, the maximum of the `reach` before it, and that of the `reach` after
    it. A side with no neighbour gives zeros."""
    grid = packing.pad(x).masked_fill(~packing.real.unsqueeze(2), -torch.inf)  # B x T x C
    peaks = F.pad(grid, (0, 0, reach, reach), value=-torch.inf).unfold(1, reach, 1).max(dim=3)[0]
    sides = (peaks[:, : grid.size(1)], peaks[:, reach + 1 :])
    return torch.cat([x, *(packing.pack(side).nan_to_num(neginf=0.0) for side in sides)], dim=1)


def classifier(inputs: int, hidden: int, classes: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, classes))
