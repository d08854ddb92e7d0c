"""Prepared documents as datasets. The frozen models run once, and their output is kept on disk."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from tqdm import tqdm

from ..corpora.deletion.prepared import CACHE, read_documents
from ..corpora.deletion.records import Document
from ..errors import InputError
from ..models.deletion.deleter import DeleterConfig
from ..models.deletion.encoder import EncoderConfig, Encoding, FrozenBert, encoder_of
from ..models.deletion.profiler import Profiler, ProfilerConfig
from ..models.deletion.saved import load_model
from ..text.deletion.roles import ROLES
from ..text.hub import pretrained_file
from ..text.staging import staged_file
from .document_inputs import (
    DocumentDataset,
    Inputs,
    deleter_inputs,
    profiler_inputs,
    role_probabilities,
    texts_of,
)

logger = logging.getLogger(__name__)

_DOCUMENTS_AT_ONCE = 64
_Tensors = dict[str, Tensor]


def profiler_dataset(
    files: list[Path], cfg: ProfilerConfig, *, cpu: bool = False
) -> DocumentDataset:
    inputs, targets = [], []
    for path in files:
        documents = read_documents(path, "roles")
        saved = _cached(path, "words", _identity(cfg), _word_vectors, documents, cfg, cpu)
        words = iter(saved["words"].split(saved["sizes"].tolist()))
        for document in documents:
            inputs.append(profiler_inputs(document, list(islice(words, len(texts_of(document))))))
            targets.append(torch.tensor([ROLES.index(role) for role in document.roles]))
    return DocumentDataset(inputs, targets)


def deleter_dataset(files: list[Path], cfg: DeleterConfig, *, cpu: bool = False) -> DocumentDataset:
    inputs: list[Inputs] = []
    targets: list[Tensor] = []
    for path in files:
        documents = read_documents(path, "deleted")
        sizes = [len(document.deleted) for document in documents]
        saved = _cached(path, "sentences", _identity(cfg), _sentence_vectors, documents, cfg, cpu)
        vectors = saved[str(cfg.pooling)].split(sizes)
        roles = [None] * len(documents)
        if cfg.profiler:
            if not (profiler := Path(cfg.profiler)).is_file():
                raise InputError(f"there is no file {profiler}, which --profiler names")
            saved = _cached(path, "roles", profiler.read_bytes(), _roles, documents, profiler, cpu)
            roles = saved["roles"].split(sizes)
        inputs += map(deleter_inputs, documents, vectors, roles)
        targets += (torch.tensor(document.deleted).long() for document in documents)
    return DocumentDataset(inputs, targets)


def _identity(cfg: EncoderConfig) -> bytes:
    weights = pretrained_file(cfg.sentence_encoder, "model.safetensors")
    return repr((encoder_of(cfg), weights.stat().st_size, weights.stat().st_mtime)).encode()


def _cached(
    path: Path, kind: str, maker: bytes, compute: Callable[..., _Tensors], *arguments: object
) -> _Tensors:
    """Named by the text and by the model that read it, so a change to either is never missed."""
    digest = hashlib.sha256(path.read_bytes() + maker).hexdigest()[:16]
    file = path.parent / CACHE / f"{path.stem}.{kind}.{digest}.safetensors"
    if not file.is_file():
        logger.info("computing %s", file)
        file.parent.mkdir(exist_ok=True)
        with staged_file(file) as partial:
            partial.write_bytes(save(compute(*arguments)))
    return load_file(file)


@cache
def _encoder(name: str, layers: int, cpu: bool) -> FrozenBert:
    return FrozenBert(name, layers).to("cpu" if cpu or not torch.cuda.is_available() else "cuda")


def _encoded(
    documents: list[Document], cfg: EncoderConfig, cpu: bool
) -> Iterator[tuple[Document, Encoding]]:
    with tqdm(desc="encoding", total=len(documents), unit=" documents", disable=None) as progress:
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            group = documents[start : start + _DOCUMENTS_AT_ONCE]
            encodings = _encoder(*encoder_of(cfg), cpu).encode_many(list(map(texts_of, group)))
            yield from zip(group, encodings, strict=True)
            progress.update(len(group))


def _word_vectors(documents: list[Document], cfg: EncoderConfig, cpu: bool) -> _Tensors:
    words = [each for _, encoding in _encoded(documents, cfg, cpu) for each in encoding.words]
    return {"words": torch.cat(words), "sizes": torch.tensor(list(map(len, words)))}


def _sentence_vectors(documents: list[Document], cfg: EncoderConfig, cpu: bool) -> _Tensors:
    pairs = [
        (encoding.mean[: len(document.deleted)], encoding.pooler[: len(document.deleted)])
        for document, encoding in _encoded(documents, cfg, cpu)
    ]
    means, poolers = zip(*pairs, strict=True)
    return {"mean": torch.cat(means), "pooler": torch.cat(poolers)}


def _roles(documents: list[Document], checkpoint: Path, cpu: bool) -> _Tensors:
    profiler = load_model(Profiler, checkpoint)
    encoded = _encoded(documents, profiler.cfg, cpu)
    return {"roles": torch.cat([role_probabilities(profiler, *each) for each in encoded])}
