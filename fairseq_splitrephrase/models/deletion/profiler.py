"""`discourse_profiler`: the role of each sentence in a news story (Choubey et al. 2020)."""

from dataclasses import dataclass, field
from typing import Any

import torch
from fairseq.models import BaseFairseqModel, register_model
from torch import Tensor, nn

from ...text.deletion.roles import ROLES
from ..packing import Packing
from .cues import CUES, CUES_HELP
from .encoder import EncoderConfig, encoder_width
from .layers import AttentionPooling, BiLstm, classifier

_SENTENCES_AT_ONCE = 32  # of like length, so that the word BiLSTM reads little padding


@dataclass
class ProfilerConfig(EncoderConfig):
    cues: bool = field(default=False, metadata={"help": CUES_HELP})
    word_units: int = field(default=512, metadata={"help": "of the word BiLSTM, each way"})
    sentence_units: int = field(default=512, metadata={"help": "of the sentence BiLSTM, each way"})
    dropout: float = field(default=0.5, metadata={"help": "on the output of both BiLSTMs"})
    input_dropout: float = field(default=0.0, metadata={"help": "on the frozen vectors"})


@register_model("discourse_profiler", dataclass=ProfilerConfig)
class Profiler(BaseFairseqModel):
    def __init__(self, cfg: ProfilerConfig) -> None:
        super().__init__()
        self.cfg = cfg
        inputs = encoder_width(cfg)
        self.word_lstm = BiLstm(inputs, cfg.word_units)
        self.word_pooling = AttentionPooling(2 * cfg.word_units)
        self.sentence_lstm = BiLstm(2 * cfg.word_units + CUES * cfg.cues, cfg.sentence_units)
        width = 2 * cfg.sentence_units
        self.document_pooling = AttentionPooling(width)
        self.classifier = classifier(3 * width, width, len(ROLES))
        self.dropout, self.input_dropout = nn.Dropout(cfg.dropout), nn.Dropout(cfg.input_dropout)

    @classmethod
    def build_model(cls, cfg: ProfilerConfig, task: Any) -> "Profiler":
        return cls(cfg)

    def forward(self, words: list[Tensor], cues: Tensor, lengths: Tensor) -> Tensor:
        """Logits, N x 9, for the N sentences of B documents of these `lengths`.

        `words` has a T x C tensor for each document's headline and then for each of its sentences,
        and `cues` a row for each of those.
        """
        packing = Packing.of_lengths(lengths + 1)
        x = torch.cat([self._sentence_vectors(words), *[cues] * self.cfg.cues], dim=1)
        states = self.dropout(self.sentence_lstm(x, packing))
        document = self.document_pooling(states, packing)[packing.rows]
        features = torch.cat([states, document * states, document - states], dim=1)
        return self.classifier(features[packing.places > 0])

    def _sentence_vectors(self, words: list[Tensor]) -> Tensor:
        like = next(self.parameters())
        sizes = torch.tensor([len(sentence) for sentence in words], device=like.device)
        order, vectors = sizes.argsort(stable=True), []
        for group in order.split(_SENTENCES_AT_ONCE):
            packing = Packing.of_lengths(sizes[group])
            x = self.input_dropout(torch.cat([words[index] for index in group.tolist()]).to(like))
            vectors.append(self.word_pooling(self.word_lstm(x, packing), packing))
        return self.dropout(torch.cat(vectors)[order.argsort()])
