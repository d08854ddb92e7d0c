"""The copy mechanism: p(w) = g * p_generate(w) + (1 - g) * (the pointer's mass on w in the source).

The mixture differs from g * p_generate only at the source's tokens. It is therefore kept as
log g + log p_generate, plus a boost at those S columns, all in float32 log space.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .packing import Packing
from .vocabulary import Vocabulary

_LOG_ZERO = -1e9  # -inf would give NaN gradients
_MAX_POINTER_DIM = 128


class Encoded(NamedTuple):
    """The output of our encoders. Padding may lie on either side."""

    states: Tensor  # B x S x C
    tokens: Tensor  # B x S
    real: Tensor  # B x S, false at padding

    def select(self, rows: Tensor) -> "Encoded":
        return Encoded(*(tensor.index_select(0, rows) for tensor in self))


class CopySource(NamedTuple):
    """What the head works out once for each source."""

    keys: Tensor  # B x S x D
    gate_terms: Tensor  # B x S
    real: Tensor  # B x S
    columns: Tensor  # B x S, each token's column of the logits
    first: Tensor  # B x S, the first place that holds the same token

    def select(self, rows: Tensor) -> "CopySource":
        return CopySource(*(tensor.index_select(0, rows) for tensor in self))


@dataclass
class Mixture:
    """The next-token distributions of N tokens. It implements `search.interface.Prediction`."""

    generate: Tensor  # N x V, log p_generate
    gate: Tensor  # N x 1, the logit of g
    pointer: Tensor  # N x S, log attention
    copy: Tensor  # N x S, log mass of each distinct token at its first place, log 0 elsewhere
    source_columns: Tensor  # N x S
    vocabulary: Vocabulary
    packing: Packing

    def log_probs(self) -> Tensor:
        boost = self._boost(self.generate.gather(1, self.source_columns))
        return (self.generate + F.logsigmoid(self.gate)).scatter_add_(1, self.source_columns, boost)

    def log_probs_of(self, symbols: Tensor) -> Tensor:
        return self.log_probs().gather(1, self.vocabulary.columns(symbols)[self.packing.rows])

    def tokens(self, columns: Tensor) -> Tensor:
        return self.vocabulary.tokens(columns, self.packing)

    def target_log_probs(self, targets: Tensor) -> Tensor:
        return self._at_targets(targets)[0]

    def target_and_total_log_probs(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Also the sum over all columns, for label smoothing, with no second N x V tensor."""
        at_targets, boost = self._at_targets(targets)
        log_gate = F.logsigmoid(self.gate).squeeze(1)
        total = self.generate.sum(dim=1) + self.generate.size(1) * log_gate + boost.sum(dim=1)
        return at_targets, total

    def _at_targets(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        columns = self.packing.pack(self.vocabulary.columns(targets)).unsqueeze(1)  # N x 1
        # One gather, since the backward pass of each fills an N x V tensor.
        gathered = self.generate.gather(1, torch.cat([columns, self.source_columns], dim=1))
        boost = self._boost(gathered[:, 1:])
        copied = (boost * (self.source_columns == columns)).sum(dim=1)
        return gathered[:, 0] + F.logsigmoid(self.gate).squeeze(1) + copied, boost

    def _boost(self, generate_at_source: Tensor) -> Tensor:
        # log(1 + (1 - g) copy / (g generate)), where log((1 - g) / g) = -gate
        return F.softplus(self.copy - self.gate - generate_at_source)


class CopyHead(nn.Module):
    def __init__(self, feature_dim: int, source_dim: int, gate_bias: float = 0.0) -> None:
        super().__init__()
        pointer_dim = min(feature_dim, _MAX_POINTER_DIM)
        self.query = nn.Linear(feature_dim, pointer_dim)
        self.key = nn.Linear(source_dim, pointer_dim, bias=False)
        self.feature_gate = nn.Linear(feature_dim, 1)
        self.source_gate = nn.Linear(source_dim, 1, bias=False)
        nn.init.constant_(self.feature_gate.bias, gate_bias)

    def read(self, encoded: Encoded, vocabulary: Vocabulary) -> CopySource:
        keys = self.key(encoded.states).float()
        same = encoded.tokens.unsqueeze(2) == encoded.tokens.unsqueeze(1)  # B x S x S
        return CopySource(
            keys=keys * keys.size(2) ** -0.5,
            gate_terms=self.source_gate(encoded.states).squeeze(2).float(),
            real=encoded.real,
            columns=vocabulary.columns(encoded.tokens),
            first=same.byte().argmax(dim=2),
        )

    def forward(
        self, features: Tensor, packing: Packing, source: CopySource, vocabulary: Vocabulary
    ) -> Mixture:
        """`features` is N x C."""
        logits = vocabulary.logits(features, packing)
        queries, gate = self.query(features).float(), self.feature_gate(features).float()
        rows = packing.rows
        with torch.autocast(features.device.type, enabled=False):
            scores = packing.pack(packing.pad(queries) @ source.keys.transpose(1, 2))  # N x S
            pointer = scores.masked_fill(~source.real[rows], _LOG_ZERO).log_softmax(dim=1)
            gate_terms = source.gate_terms.index_select(0, rows)
            return Mixture(
                generate=logits.log_softmax(dim=1, dtype=torch.float32),
                gate=gate + (pointer.exp() * gate_terms).sum(dim=1, keepdim=True),
                pointer=pointer,
                copy=_sum_repeats(pointer, source.first[rows]),
                source_columns=source.columns[rows],
                vocabulary=vocabulary,
                packing=packing,
            )


def _sum_repeats(log_mass: Tensor, first: Tensor) -> Tensor:
    """A log-sum-exp over the places of each distinct token, left at its first place."""
    peak = torch.full_like(log_mass, _LOG_ZERO).scatter_reduce_(1, first, log_mass.detach(), "amax")
    total = torch.zeros_like(peak).scatter_add_(1, first, (log_mass - peak.gather(1, first)).exp())
    return peak + total.masked_fill(total == 0, 1).log()
