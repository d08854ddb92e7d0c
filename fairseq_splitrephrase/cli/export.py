"""Write a checkpoint as a model folder for `split` or `simplify`, with nothing pickled."""

import argparse
from pathlib import Path

from .options import add_checkpoint


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checkpoint(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--half", action="store_true", help="store the weights in 16 bits")
    parser.add_argument(
        "--rephrases",
        action="store_true",
        help="the model rewords its input, so the guard should check facts and not wording",
    )


def run(args: argparse.Namespace) -> None:
    from ..inference.checkpoints import load_checkpoint
    from ..inference.deletion.folders import DELETER, export_deleter
    from ..inference.folders import write_folder
    from ..models.checkpoint_file import read_checkpoint

    if read_checkpoint(args.checkpoint).architecture == DELETER:
        export_deleter(args.checkpoint, args.out, half=args.half)
        return
    checkpoint = load_checkpoint(args.checkpoint, args.data)
    write_folder(checkpoint, args.out, half=args.half, rephrases=args.rephrases)
