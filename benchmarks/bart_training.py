"""Updates of `copy_bart_base` beside plain fine-tuning with transformers, on the same batches.

Usage: python benchmarks/bart_training.py DATA [--threads 2] [--cpu-bf16]
DATA is a folder prepared with `--subwords bart`.
"""

import argparse
import random
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from fairseq.data import LanguagePairDataset, data_utils
from transformers import BartForConditionalGeneration

from fairseq_splitrephrase.criterions.pit import PitConfig, PitCriterion
from fairseq_splitrephrase.inference.checkpoints import build_model
from fairseq_splitrephrase.text.hub import BART_BASE

Update = Callable[[Any], None]


def updater(model: torch.nn.Module, loss: Callable[[Any], torch.Tensor]) -> Update:
    optimiser = torch.optim.Adam([p for p in model.train().parameters() if p.requires_grad], 1e-5)

    def update(batch: Any) -> None:
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()

    return update


def plain(pad: int) -> Update:
    model = BartForConditionalGeneration.from_pretrained(BART_BASE)

    def loss(batch: Any) -> torch.Tensor:
        source, target = batch["net_input"]["src_tokens"], batch["target"]
        labels = target.masked_fill(target == pad, -100)
        return model(source, attention_mask=source != pad, labels=labels).loss

    return updater(model, loss)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--batch-size", type=int, default=16)
    parser.add_argument("--batches", type=int, default=3)
    parser.add_argument("--cpu-bf16", action="store_true")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    # The settings of examples/bart_general.sh.
    model = build_model(Namespace(arch="copy_bart_base", adapter_rank=24, dropout=0.0), args.data)
    dictionary = model.decoder.dictionary
    options = {"pit_order": "given", "sampled_vocabulary": 4000, "cpu_bf16": args.cpu_bf16}
    task = SimpleNamespace(target_dictionary=dictionary)
    criterion = PitCriterion(PitConfig(sentence_avg=False, **options), task)
    systems = {
        "transformers, all weights": plain(dictionary.pad()),
        "ours, adapter": updater(model, lambda batch: criterion(model, batch)[0]),
    }

    sources, targets = (
        data_utils.load_indexed_dataset(f"{args.data}/train.complex-simple.{side}", dictionary)
        for side in ("complex", "simple")
    )
    pairs = LanguagePairDataset(
        sources, sources.sizes, dictionary, targets, targets.sizes, left_pad_source=False
    )
    # Both get batches of like lengths, so that padding favours neither.
    by_length = sorted(range(len(pairs)), key=pairs.num_tokens)
    starts = random.Random(1).sample(range(len(pairs) - args.batch_size), args.batches)
    batches = [pairs.collater([pairs[i] for i in by_length[s:][: args.batch_size]]) for s in starts]

    seconds: dict[str, float] = defaultdict(float)
    for update in systems.values():
        update(pairs.collater([pairs[0]]))
    for batch in batches:
        for name, update in systems.items():
            start = time.perf_counter()
            update(batch)
            seconds[name] += time.perf_counter() - start
    for name, total in seconds.items():
        speed, ratio = args.batches * args.batch_size / total, max(seconds.values()) / total
        print(f"{name:28}{speed:6.2f} pairs a second {ratio:6.2f} x the slower")


if __name__ == "__main__":
    main()
