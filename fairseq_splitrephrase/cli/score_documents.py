"""Score a deletion model's or a discourse profiler's checkpoint, beside the trivial baselines."""

import argparse
import json

from .options import add_checkpoint


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checkpoint(parser)
    parser.add_argument("--subset", default="test", help="test (default), valid, fold0,fold1, ...")
    parser.add_argument("--train-subset", default="train", help="what the baselines learn from")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from ..corpora.deletion.prepared import origin_of_labels, subset_files
    from ..inference.deletion.scores import score_checkpoint
    from ..models.checkpoint_file import read_checkpoint

    saved = read_checkpoint(args.checkpoint)
    data = args.data or saved.data
    files, train_files = (subset_files([data], name) for name in (args.subset, args.train_subset))
    rows = score_checkpoint(saved, files, train_files)
    if args.json:
        print(json.dumps(rows))
        return
    print(" " * 18 + "".join(f"{name:>19}" for name in rows))
    for key in rows["system"]:
        digits = 3 if key == "auc" else 1
        print(f"{key:18}" + "".join(f"{row[key]:19.{digits}f}" for row in rows.values()))
    print(f"labels: {origin_of_labels(data)}")
