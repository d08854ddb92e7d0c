"""What the deletion model and the profiler read of a document, and how documents form a batch."""

from itertools import chain
from typing import Any

import numpy as np
import torch
from fairseq.data import FairseqDataset
from torch import Tensor

from ..corpora.deletion.records import Document
from ..models.deletion.cues import sentence_cues
from ..models.deletion.encoder import Encoding
from ..models.deletion.profiler import Profiler

Inputs = dict[str, Any]  # a model's arguments, for one document or for several


def profiler_inputs(document: Document, words: list[Tensor]) -> Inputs:
    """`words` are those of `texts_of(document)`. The first sentence stands in for a headline."""
    texts, count = texts_of(document), len(document.sentences)
    order = [count if document.headline else 0, *range(count)]
    means = torch.stack([words[index].float().mean(dim=0) for index in order])
    cues = sentence_cues([[texts[index] for index in order]], means)  # the corpus has no paragraphs
    return {"words": [words[index] for index in order], "cues": cues, **_length(count)}


def deleter_inputs(document: Document, vectors: Tensor, roles: Tensor | None) -> Inputs:
    count = len(document.sentences)
    vectors = vectors[:count].float()
    inputs = {"vectors": vectors, "cues": sentence_cues(document.paragraphs, vectors)}
    return inputs | _length(count) | ({} if roles is None else {"roles": roles})


def texts_of(document: Document) -> list[str]:
    """What to encode: the sentences, and then the headline if there is one."""
    return document.sentences + [document.headline] * bool(document.headline)


@torch.no_grad()
def role_probabilities(profiler: Profiler, document: Document, encoding: Encoding) -> Tensor:
    inputs = on_device_of(profiler, profiler_inputs(document, encoding.words))
    return profiler(**inputs).softmax(dim=1).cpu()  # N x 9


def on_device_of(model: torch.nn.Module, inputs: Inputs) -> Inputs:
    device = next(model.parameters()).device
    return {k: v.to(device) if isinstance(v, Tensor) else v for k, v in inputs.items()}


def _length(count: int) -> Inputs:
    return {"lengths": torch.tensor([count])}


class DocumentDataset(FairseqDataset):
    """A batch has its documents' sentences end to end. To --max-tokens, a sentence is a token."""

    def __init__(self, inputs: list[Inputs], targets: list[Tensor]) -> None:
        self.inputs, self.targets = inputs, targets

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, index: int) -> int:
        return index

    def num_tokens(self, index: int) -> int:
        return len(self.targets[index])

    size = num_tokens

    def ordered_indices(self) -> Any:
        # fairseq seeds numpy from the epoch it starts at, so a resumed run would get other batches.
        return np.random.default_rng(0).permutation(len(self))

    def collater(self, indices: list[int]) -> dict[str, Any]:
        if not indices:
            return {}
        net_input = {}
        for name in self.inputs[0]:
            parts = [self.inputs[index][name] for index in indices]
            net_input[name] = list(chain(*parts)) if name == "words" else torch.cat(parts)
        target = torch.cat([self.targets[index] for index in indices])
        return {"id": torch.tensor(indices), "net_input": net_input, "target": target}
