"""Does a sentence state a fact? The classifier of fact-aware encoding (Guo et al. 2020, 4.2)."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .packing import Packing

_WIDTHS = (3, 4, 5)
_FILTERS = 24
_HIDDEN = 256
_MIN_BATCH = 3  # a smaller one has one sentence, and takes the running statistics


class ConvolutionPool(nn.Module):
    """B x T x C vectors as one vector each: convolutions, ReLU, and a maximum over time."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(
            nn.Conv1d(dim, _FILTERS, width, padding=width - 1) for width in _WIDTHS
        )

    def forward(self, vectors: Tensor, real: Tensor) -> Tensor:
        packing = Packing(real)
        # Embeddings and states differ in scale from one architecture to the next.
        packed = F.layer_norm(packing.pack(vectors), vectors.shape[2:])
        channels = packing.right_padded().pad(packed).transpose(1, 2)  # B x C x T
        lengths = real.sum(dim=1)[:, None, None]
        pooled = []
        for width, convolution in zip(_WIDTHS, self.convolutions, strict=True):
            windows = convolution(channels).relu()  # B x filters x (T + width - 1)
            all_padding = torch.arange(windows.size(2), device=real.device) >= lengths + width - 1
            pooled.append(windows.masked_fill(all_padding, 0).amax(dim=2))
        return torch.cat(pooled, dim=1)


class FactHead(nn.Module):
    def __init__(self, state_dim: int, embed_dim: int) -> None:
        super().__init__()
        self.sentence = ConvolutionPool(state_dim)
        self.fact = ConvolutionPool(embed_dim)
        features = 2 * len(_WIDTHS) * _FILTERS
        # A maximum over a whole sentence hardly varies from one sentence to the next. Unless it is
        # standardised, the head learns to judge the fact alone, and the encoder learns nothing.
        self.standardise = nn.BatchNorm1d(features)
        # A linear classifier would score the two apart, and could never compare them.
        self.classifier = nn.Sequential(
            nn.Linear(features, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 2)
        )

    def forward(self, states: Tensor, real: Tensor, fact: Tensor, fact_real: Tensor) -> Tensor:
        """B x S x C states and B x F x E fact embeddings as B x 2 logits: false, true."""
        both = torch.cat([self.sentence(states, real), self.fact(fact, fact_real)], dim=1)
        self.standardise.train(self.training and len(both) >= _MIN_BATCH)
        return self.classifier(self.standardise(both))
