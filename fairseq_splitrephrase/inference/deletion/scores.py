"""A trained model's output on prepared documents, and its scores."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ...corpora.deletion.prepared import read_documents
from ...data.document_cache import deleter_dataset, profiler_dataset
from ...metrics.classification import confusion, f1_by_class, score_deletions
from ...metrics.deletion_baselines import labels_of, logistic, positions_of
from ...models.checkpoint_file import Saved
from ...models.deletion.deleter import Deleter
from ...models.deletion.profiler import Profiler
from ...models.deletion.saved import PROFILER, model_in
from ...text.deletion.roles import ROLES

Rows = dict[str, dict[str, float]]


@torch.no_grad()
def deletion_probabilities(model: Deleter, files: list[Path]) -> NDArray[Any]:
    logits = [model(**inputs).deletion for inputs in deleter_dataset(files, model.cfg).inputs]
    return torch.cat(logits).softmax(dim=1)[:, 1].numpy()


def score_checkpoint(saved: Saved, files: list[Path], train_files: list[Path]) -> Rows:
    if saved.architecture == PROFILER:
        return _role_scores(model_in(Profiler, saved), files, train_files)
    return _deletion_scores(model_in(Deleter, saved), files, train_files)


def _deletion_scores(model: Deleter, files: list[Path], train_files: list[Path]) -> Rows:
    system = deletion_probabilities(model, files)
    test, train = (
        [document for path in paths for document in read_documents(path, "deleted")]
        for paths in (files, train_files)
    )
    outputs = {
        "system": system,
        "delete everything": np.ones_like(system),
        "position": logistic(positions_of(train), labels_of(train), positions_of(test)),
    }
    return {name: asdict(score_deletions(labels_of(test), each)) for name, each in outputs.items()}


@torch.no_grad()
def _role_scores(model: Profiler, files: list[Path], train_files: list[Path]) -> Rows:
    dataset = profiler_dataset(files, model.cfg)
    true = torch.cat(dataset.targets).numpy()
    seen = [r for path in train_files for each in read_documents(path, "roles") for r in each.roles]
    outputs = {
        "system": torch.cat([model(**inputs) for inputs in dataset.inputs]).argmax(dim=1).numpy(),
        "commonest role": np.full_like(true, ROLES.index(max(ROLES, key=seen.count))),
    }
    rows = {}
    for name, predicted in outputs.items():
        f1 = f1_by_class(confusion(true, predicted, len(ROLES)))
        rows[name] = {"macro_f1": float(f1.mean()), "accuracy": 100 * (true == predicted).mean()}
        rows[name] |= dict(zip(ROLES, f1.tolist(), strict=True))
    return rows
