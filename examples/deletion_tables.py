"""Prints Tables 1 to 3 of Zhang et al. 2022 as Markdown, from the runs of deletion_tables.sh."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from fairseq_splitrephrase.corpora.deletion.prepared import (
    origin_of_labels,
    read_documents,
    subset_files,
)
from fairseq_splitrephrase.data.document_cache import deleter_dataset
from fairseq_splitrephrase.inference.deletion.scores import deletion_probabilities
from fairseq_splitrephrase.metrics import deletion_baselines as baselines
from fairseq_splitrephrase.metrics.bootstrap import bootstrap
from fairseq_splitrephrase.metrics.classification import score_deletions
from fairseq_splitrephrase.models.deletion.deleter import Deleter, DeleterConfig
from fairseq_splitrephrase.models.deletion.saved import load_model
from fairseq_splitrephrase.text.deletion.choice import THRESHOLD
from fairseq_splitrephrase.text.deletion.roles import ROLES

VARIANTS = {"none": "baseline", "features": "feature concatenation", "joint": "joint learning"}
CHOSEN = "chosen on validation"
DELETED_WEIGHT = 1.5

Systems = dict[str, NDArray[Any]]  # each seeds x sentences, of probabilities


@dataclass
class Part:
    """The sentences of some subsets."""

    files: list[Path]
    sizes: list[int]  # of their documents
    labels: NDArray[Any]
    positions: NDArray[Any]
    vectors: NDArray[Any]
    roles: NDArray[Any]

    @classmethod
    def read(cls, data: Path, subsets: str, cfg: DeleterConfig) -> "Part":
        files = subset_files([data], subsets)
        documents = [each for path in files for each in read_documents(path, "deleted")]
        inputs = deleter_dataset(files, cfg).collater(list(range(len(documents))))["net_input"]
        return cls(
            files,
            inputs["lengths"].tolist(),
            baselines.labels_of(documents),
            baselines.positions_of(documents),
            F.normalize(inputs["vectors"], dim=1).numpy(),
            inputs["roles"].argmax(dim=1).numpy(),
        )


def simple_systems(train: Part, test: Part, seeds: list[int]) -> Systems:
    by_position = train.positions, train.labels, test.positions
    with_vectors = [np.hstack([part.positions, part.vectors]) for part in (train, test)]
    return {
        "delete everything": np.ones((1, len(test.labels))),
        "logistic, position": baselines.logistic(*by_position)[None],
        "logistic, position and vectors": baselines.logistic(
            with_vectors[0], train.labels, with_vectors[1]
        )[None],
        "feed-forward, position": np.array(
            [baselines.feed_forward(*by_position, DELETED_WEIGHT, seed) for seed in seeds]
        ),
    }


def trained_systems(checkpoints: dict[str, list[Path]], valid: Part, test: Part) -> Systems:
    def outputs(name: str, part: Part) -> NDArray[Any]:
        models = (load_model(Deleter, path) for path in checkpoints[name])
        return np.array([deletion_probabilities(model, part.files) for model in models])

    best = max(
        checkpoints, key=lambda name: scores(valid.labels, outputs(name, valid), "auc").mean()
    )
    systems = {name: outputs(name, test) for name in checkpoints}
    return systems | {CHOSEN: systems[best]}


def scores(labels: NDArray[Any], seeds: NDArray[Any], name: str) -> NDArray[Any]:
    return np.array([getattr(score_deletions(labels, seed), name) for seed in seeds])


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def results(systems: Systems, labels: NDArray[Any], sizes: list[int]) -> str:
    """Table 3. The p-values compare with the baseline, by a paired bootstrap over documents."""
    documents = np.split(np.arange(len(labels)), np.cumsum(sizes)[:-1])

    def p_value(seeds: NDArray[Any], metric: str) -> str:
        def gain(drawn: NDArray[Any]) -> float:
            rows = np.concatenate([documents[index] for index in drawn])
            ours, base = (
                scores(labels[rows], s[:, rows], metric) for s in (seeds, systems["baseline"])
            )
            return ours.mean() - base.mean()

        p = bootstrap(gain, len(documents)).p
        return "< 0.01" if p < 0.005 else f"{p:.2f}"

    rows = []
    for name, seeds in systems.items():
        row = [name]
        for metric in ("precision", "recall", "f1", "accuracy", "auc"):
            values, digits = scores(labels, seeds, metric), 3 if metric == "auc" else 1
            has_spread = len(values) > 1 and metric in ("f1", "auc")
            spread = f" ± {values.std(ddof=1):.{digits}f}" if has_spread else ""
            row.append(f"{values.mean():.{digits}f}{spread}")
        uses_roles = name in (VARIANTS["features"], VARIANTS["joint"])
        rows.append([*row, " / ".join(p_value(seeds, m) for m in ("f1", "auc") if uses_roles)])
    return table(["", "P", "R", "F1", "Accuracy", "AUC", "p, F1 / AUC"], rows)


def by_role(systems: Systems, labels: NDArray[Any], roles: NDArray[Any]) -> str:
    """Table 1, then Table 2: true deletions found beyond the baseline's, and those lost."""
    found = {name: (seeds >= THRESHOLD) & (labels == 1) for name, seeds in systems.items()}
    compared, rows = [VARIANTS["features"], VARIANTS["joint"]], []
    for index, role in enumerate(ROLES):
        own = roles == index
        row = [role, str(own.sum()), f"{100 * labels[own].mean():.1f}" if own.any() else ""]
        for name in compared:
            change = (
                found[name][:, own].astype(int) - found["baseline"][:, own]
            )  # seeds x sentences
            gained, lost = ((change == sign).sum(axis=1).mean() for sign in (1, -1))
            row.append(f"+{gained:.0f} −{lost:.0f}")
        rows.append(row)
    return table(["Role", "Sentences", "% deleted", *compared], rows)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, help="holds VARIANT-FOLD-seedSEED")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--fold", nargs=3, action="append", metavar=("TRAIN", "VALID", "TEST"))
    parser.add_argument("--seeds", nargs="+", type=int, required=True)
    args = parser.parse_args()

    folds, tests = [], []
    for fold, (train, valid, test) in enumerate(args.fold):
        checkpoints = {
            name: [args.runs / f"{variant}-{fold}-seed{s}/checkpoint_best.pt" for s in args.seeds]
            for variant, name in VARIANTS.items()
        }
        cfg = load_model(Deleter, checkpoints["baseline"][0]).cfg
        parts = [Part.read(args.data, each, cfg) for each in (f"{train},{valid}", valid, test)]
        tests.append(parts[2])
        folds.append(
            simple_systems(parts[0], parts[2], args.seeds)
            | trained_systems(checkpoints, *parts[1:])
        )

    systems = {name: np.hstack([fold[name] for fold in folds]) for name in folds[0]}
    labels, roles = np.hstack([t.labels for t in tests]), np.hstack([t.roles for t in tests])
    print(f"{len(labels):,} sentences; labels: {origin_of_labels(args.data)}\n")
    print(results(systems, labels, [size for test in tests for size in test.sizes]))
    for name in ("logistic, position and vectors", CHOSEN):
        aucs = (scores(t.labels, f[name], "auc").mean() for t, f in zip(tests, folds, strict=True))
        print(f"AUC by fold, {name}: {', '.join(f'{auc:.3f}' for auc in aucs)}\n")
    print(by_role(systems, labels, roles), end="")


if __name__ == "__main__":
    main()
