"""The guard's tagger and dependency parser: a small BiLSTM with a biaffine arc scorer.

Shapes: B sentences of exactly T tokens, F features a token.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ..search.trees import best_heads
from ..text.syntax.features import features_of
from ..text.syntax.tokens import Token, tokens_of
from ..text.syntax.tree import Analysis, Tree

_EMBEDDING, _HIDDEN, _ARC, _RELATION = 64, 128, 96, 64


class Labels(NamedTuple):
    features: list[str]
    tags: list[str]
    relations: list[str]


class Scores(NamedTuple):
    tags: Tensor  # B x T x tags
    is_person: Tensor  # B x T
    arcs: Tensor  # B x T dependents x T heads, where the root is its own head
    states: Tensor  # B x T x C


class Parser(nn.Module):
    def __init__(self, labels: Labels, dropout: float = 0.0) -> None:
        super().__init__()
        self.labels = labels
        self._rows = {feature: row for row, feature in enumerate(labels.features, 1)}
        self.embeddings = nn.Embedding(len(self._rows) + 1, _EMBEDDING, padding_idx=0)
        self.lstm = nn.LSTM(_EMBEDDING, _HIDDEN, 2, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.tag = nn.Linear(2 * _HIDDEN, len(labels.tags) + 1)
        self.arc_ends = nn.Sequential(nn.Linear(2 * _HIDDEN, 2 * _ARC), nn.LeakyReLU(0.1))
        self.arc = nn.Linear(_ARC, _ARC)
        self.relation_ends = nn.Linear(2 * _HIDDEN, 2 * _RELATION)
        self.relation = nn.Linear(_RELATION, len(labels.relations))

    @classmethod
    def load(cls, path: Path) -> "Parser":
        with safe_open(path, "pt") as file:
            parser = cls(Labels(*json.loads(file.metadata()["labels"])))
        parser.load_state_dict(load_file(path))
        return parser.eval()

    def save(self, path: Path) -> None:
        weights = {name: tensor.half() for name, tensor in self.state_dict().items()}
        save_file(weights, path, {"labels": json.dumps(self.labels, separators=(",", ":"))})

    def feature_rows(self, tokens: Sequence[Token]) -> Tensor:
        """T x F. A feature that training never saw has row 0, which is all zeros."""
        return torch.tensor([[self._rows.get(f, 0) for f in features_of(t)] for t in tokens])

    def forward(self, features: Tensor) -> Scores:
        """`features` is B x T x F."""
        states = self.dropout(self.lstm(self.dropout(self.embeddings(features).sum(dim=2)))[0])
        dependents, heads = self.arc_ends(states).chunk(2, dim=2)
        tags = self.tag(states)
        return Scores(tags[..., 1:], tags[..., 0], self.arc(dependents) @ heads.mT, states)

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        """B x T x relations, between each token and its head in `heads`, which is B x T."""
        as_dependent, as_head = self.relation_ends(states).chunk(2, dim=2)
        return self.relation((as_dependent + as_head.take_along_dim(heads[..., None], 1)).relu())

    @torch.inference_mode()
    def parse(self, sentence: str) -> Tree:
        """`sentence` has at least one token."""
        tokens = tokens_of(sentence)
        scores = self(self.feature_rows(tokens).unsqueeze(0))
        arcs = scores.arcs[0].log_softmax(dim=1)
        heads = torch.tensor(best_heads(arcs.numpy()))
        relations = self.relations(scores.states, heads.unsqueeze(0))[0].argmax(dim=1)
        analyses = map(
            Analysis,
            [self.labels.tags[tag] for tag in scores.tags[0].argmax(dim=1).tolist()],
            heads.tolist(),
            [self.labels.relations[relation] for relation in relations.tolist()],
            (scores.is_person[0] > 0).tolist(),
        )
        return Tree(sentence, tokens, list(analyses))
