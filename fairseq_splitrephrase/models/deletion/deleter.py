"""`sentence_deleter`: the model of Zhang et al. 2022, section 4, in its three variants."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from fairseq.dataclass import ChoiceEnum
from fairseq.models import BaseFairseqModel, register_model
from torch import Tensor, nn

from ...errors import InputError
from ...text.deletion.roles import ROLES
from ..packing import Packing
from .cues import CUES, CUES_HELP
from .encoder import EncoderConfig, encoder_width
from .layers import BiLstm, SelfAttention, classifier, with_neighbours

_POOLINGS: Any = ChoiceEnum(["pooler", "mean"])
_VARIANTS: Any = ChoiceEnum(["none", "features", "joint"])
_ROLE_FEATURES = len(ROLES) - 1  # the paper leaves out Other


@dataclass
class DeleterConfig(EncoderConfig):
    pooling: _POOLINGS = field(
        default="pooler",
        metadata={"help": "a sentence's vector: BERT's pooler, or its words' mean"},
    )
    discourse: _VARIANTS = field(
        default="none", metadata={"help": "use the roles as features, or learn them jointly"}
    )
    profiler: str = field(
        default="", metadata={"help": "the discourse_profiler checkpoint that gives the roles"}
    )
    cues: bool = field(default=False, metadata={"help": CUES_HELP})
    sentence_units: int = field(default=512, metadata={"help": "of both BiLSTMs, each way"})
    dropout: float = field(default=0.5, metadata={"help": "after both BiLSTMs and the attention"})
    input_dropout: float = field(default=0.0, metadata={"help": "on the frozen vectors"})


class Logits(NamedTuple):
    deletion: Tensor  # N x 2, kept and deleted
    roles: Tensor | None  # N x 9, in joint learning


@register_model("sentence_deleter", dataclass=DeleterConfig)
class Deleter(BaseFairseqModel):
    def __init__(self, cfg: DeleterConfig) -> None:
        super().__init__()
        self.cfg, self.variant = cfg, str(cfg.discourse)
        if self.variant != "none" and not cfg.profiler:
            raise InputError(f"--discourse {self.variant} needs --profiler CHECKPOINT")
        cues, width = CUES * cfg.cues, 2 * cfg.sentence_units
        inputs = encoder_width(cfg) + cues
        self.first_lstm = BiLstm(inputs, cfg.sentence_units)
        self.attention = SelfAttention(width)
        self.second_lstm = BiLstm(width, cfg.sentence_units)
        features = cues + _ROLE_FEATURES * (self.variant == "features")
        self.classifier = classifier(3 * width + features, width, 2)
        if cfg.cues:
            self.shortcut = nn.Linear(inputs, 2)
            nn.init.zeros_(self.shortcut.weight)
        if self.variant == "joint":
            self.role_classifier = classifier(3 * width, width, len(ROLES))
        self.dropout, self.input_dropout = nn.Dropout(cfg.dropout), nn.Dropout(cfg.input_dropout)

    @classmethod
    def build_model(cls, cfg: DeleterConfig, task: Any) -> "Deleter":
        return cls(cfg)

    def forward(
        self, vectors: Tensor, cues: Tensor, lengths: Tensor, roles: Tensor | None = None
    ) -> Logits:
        """The N sentences of B documents: N x C vectors, N x CUES, and N x 9 probabilities."""
        packing = Packing.of_lengths(lengths)
        features = [cues] if self.cfg.cues else []
        if str(self.cfg.pooling) == "mean":
            vectors = F.normalize(vectors, dim=1)
        x = inputs = torch.cat([self.input_dropout(vectors), *features], dim=1)
        for layer in (self.first_lstm, self.attention, self.second_lstm):
            x = self.dropout(layer(x, packing))
        x = with_neighbours(x, packing)
        if self.variant == "features" and roles is not None:
            features.append(roles[:, :_ROLE_FEATURES])
        deletion = self.classifier(torch.cat([x, *features], dim=1))
        if self.cfg.cues:
            deletion = deletion + self.shortcut(inputs)
        return Logits(deletion, self.role_classifier(x) if self.variant == "joint" else None)
