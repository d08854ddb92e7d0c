"""PIT's order search against plain enumeration, and a copy model's step against a stock one's.

Usage: python benchmarks/pit.py CHECKPOINT [--device cuda] [--threads 2]
CHECKPOINT is a copy_transformer or copy_bart_base trained on WebSplit: pruning needs good weights.
"""

import argparse
import random
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import Any

import torch
from fairseq import utils
from fairseq.criterions.label_smoothed_cross_entropy import LabelSmoothedCrossEntropyCriterion
from fairseq.data import LanguagePairDataset, data_utils
from fairseq.models.transformer import TransformerModel

from fairseq_splitrephrase.criterions.likelihood import likelihood_of
from fairseq_splitrephrase.criterions.pit import PitConfig, PitCriterion
from fairseq_splitrephrase.inference.checkpoints import load_checkpoint
from fairseq_splitrephrase.search.orders import OrderSearch

# Training targets of WebSplit (rebuilt), by their number of sentences.
WEBSPLIT_COUNTS = {2: 139_952, 3: 195_744, 4: 111_311, 5: 31_448, 6: 2_320}
COLUMNS = ("enumeration", "exact", "limit 2", "step given", "step exact", "step limit 2", "stock")


def batches_by_size(
    data: Path, task: Any, separator: int, batch_sizes: dict[int, int], count: int
) -> dict[int, Any]:
    """For each K, `count` batches of random training pairs with K sentences."""
    dictionary = task.target_dictionary
    sources, targets = (
        data_utils.load_indexed_dataset(f"{data}/train.complex-simple.{side}", dictionary)
        for side in ("complex", "simple")
    )
    pairs = LanguagePairDataset(sources, sources.sizes, dictionary, targets, targets.sizes)
    by_size = defaultdict(list)
    for index in random.Random(1).sample(range(len(pairs)), len(pairs)):
        by_size[int((targets[index] == separator).sum()) + 1].append(index)
        if all(len(by_size[size]) >= rows * count for size, rows in batch_sizes.items()):
            break
    return {
        size: [
            pairs.collater([pairs[index] for index in by_size[size][start : start + rows]])
            for start in range(0, min(rows * count, len(by_size[size])), rows)
        ]
        for size, rows in batch_sizes.items()
    }


def timed(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        times.append(1000 * (time.perf_counter() - start))
    return median(times), result


@torch.no_grad()
def search(model: Any, criterion: PitCriterion, batch: Any, limit: int | None) -> list[Any]:
    """Enumeration gets the same single encoder pass, the same decoder and the same memory."""
    likelihood, targets = likelihood_of(model.eval(), batch), criterion.targets(batch)
    orders = OrderSearch(likelihood.scorer(), targets, likelihood.token_budget())
    found = orders.enumerate(range(len(targets))) if limit is None else orders.run(limit)
    return [target.whole(order) for target, order in zip(targets, found, strict=True)]


def step(model: Any, criterion: Any, batch: Any) -> None:
    model.train().zero_grad()
    criterion(model, batch)[0].backward()


@torch.no_grad()
def nll(model: Any, batch: Any, steps: list[Any]) -> float:
    return sum(likelihood_of(model.eval(), batch).scorer().read(steps)) / len(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--batch-size", type=int, nargs=5, default=[32] * 5, help="for K = 2 to 6")
    parser.add_argument("--batches", type=int, default=1, help="for each K")
    parser.add_argument("--repeats", type=int, default=3, help="of each timing; the median counts")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    checkpoint = load_checkpoint(args.checkpoint)
    model = checkpoint.model.to(args.device)
    dictionary = model.decoder.dictionary
    task = SimpleNamespace(source_dictionary=dictionary, target_dictionary=dictionary)
    stock_args = Namespace(**{**vars(checkpoint.args), "share_all_embeddings": True})
    stock = TransformerModel.build_model(stock_args, task).to(args.device)
    pit = partial(PitConfig, label_smoothing=0.1, sentence_avg=False)
    exact = PitCriterion(pit(), task)
    work = {
        "enumeration": partial(search, model, exact, limit=None),
        "exact": partial(search, model, exact, limit=6),
        "limit 2": partial(search, model, exact, limit=2),
        "step given": partial(step, model, PitCriterion(pit(pit_order="given"), task)),
        "step exact": partial(step, model, exact),
        "step limit 2": partial(step, model, PitCriterion(pit(pit_exact_limit=2), task)),
        "stock": partial(step, stock, LabelSmoothedCrossEntropyCriterion(task, False, 0.1)),
    }
    batch_sizes = dict(zip(WEBSPLIT_COUNTS, args.batch_size, strict=True))
    batches = batches_by_size(checkpoint.data, task, exact.separator, batch_sizes, args.batches)
    move = partial(utils.apply_to_sample, lambda tensor: tensor.to(args.device))
    for name in ("exact", "step given", "stock"):  # warm up
        work[name](move(batches[2][0]))

    print(f"ms and nats lost, per target, on {args.device}")
    print(f"{'K':>8}" + "".join(f"{name:>13}" for name in (*COLUMNS, "exact nats", "limit 2 nats")))
    weighted: dict[str, float] = defaultdict(float)
    for size, count in WEBSPLIT_COUNTS.items():
        row: dict[str, float] = defaultdict(float)
        for batch in map(move, batches[size]):
            found = {}
            for name, run in work.items():
                elapsed, found[name] = timed(partial(run, batch), args.repeats)
                row[name] += elapsed / batch["nsentences"] / len(batches[size])
            least = nll(model, batch, found["enumeration"])
            for name in ("exact", "limit 2"):
                row[f"{name} nats"] += (nll(model, batch, found[name]) - least) / len(batches[size])
        for name, value in row.items():
            weighted[name] += value * count / sum(WEBSPLIT_COUNTS.values())
        print(f"{size:8}" + "".join(f"{value:13.2f}" for value in row.values()), flush=True)
    print("weighted" + "".join(f"{value:13.2f}" for value in weighted.values()))

    for top, bottom in (
        ("enumeration", "exact"),
        ("enumeration", "limit 2"),
        ("step exact", "step given"),
        ("step limit 2", "step given"),
        ("step given", "stock"),
    ):
        print(f"{top} / {bottom}: {weighted[top] / weighted[bottom]:.2f}")


if __name__ == "__main__":
    main()
