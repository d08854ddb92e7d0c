"""Score a checkpoint's fact head, beside a control in which the sentences are shuffled."""

import argparse
import json
import os
from pathlib import Path

from ..corpora.records import SPLITS
from .options import add_checkpoint


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checkpoint(parser)
    parser.add_argument("--fact-data", required=True, metavar="DIR[:DIR]", help="as in training")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--device", default="cpu", help="cpu (default), cuda, ...")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from ..inference.checkpoints import load_checkpoint, usable_device
    from ..inference.fact_scores import score_facts

    model = load_checkpoint(args.checkpoint, args.data).model.to(usable_device(args.device))
    scores = score_facts(model, list(map(Path, args.fact_data.split(os.pathsep))), args.split)
    if args.json:
        print(json.dumps(scores))
        return
    print(f"{'corruption':12}{'facts':>8}{'accuracy':>10}{'shuffled control':>18}")
    for kind, row in scores.items():
        print(f"{kind:12}{row['facts']:8}{row['accuracy']:10.1f}{row['shuffled_control']:18.1f}")
