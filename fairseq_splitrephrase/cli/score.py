"""Score split sentences against references."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

_COLUMNS = {
    "sentence_bleu": "sent. BLEU",
    "corpus_bleu": "corpus BLEU",
    "sari": "SARI",
    "exact": "exact",
    "exact_any_order": "any order",
    "sentences_per_input": "#S/C",
    "tokens_per_sentence": "#T/S",
    "split_rate": "split rate",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hypotheses",
        type=Path,
        metavar="HYP",
        help="fairseq-generate's output, or one output a line with [SEP] between its sentences; "
        "- for standard input",
    )
    parser.add_argument("--source", type=Path, required=True, help="one input sentence a line")
    parser.add_argument(
        "--references", type=Path, required=True, help="each input's references, separated by tabs"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from ..metrics.outputs import read_hypotheses, read_test_set
    from ..metrics.splitting import SIGNATURE, score_splits, split_in_half

    sources, references = read_test_set(args.source, args.references)
    hypotheses = read_hypotheses(args.hypotheses, sources)
    if all(len(sentences) < 2 for sentences in hypotheses):
        print("note: no output has a [SEP], so each counts as one sentence", file=sys.stderr)
    if args.json:
        print(json.dumps(asdict(score_splits(sources, hypotheses, references))))
        return

    systems = {
        "system": hypotheses,
        "echo": [[source] for source in sources],
        "split in half": list(map(split_in_half, sources)),
    }
    print(" " * 13 + "".join(f"{title:>12}" for title in _COLUMNS.values()))
    for name, outputs in systems.items():
        scores = asdict(score_splits(sources, outputs, references))
        print(f"{name:13}" + "".join(f"{scores[key]:12.2f}" for key in _COLUMNS))
    print(f"{len(sources)} inputs; {SIGNATURE}")
