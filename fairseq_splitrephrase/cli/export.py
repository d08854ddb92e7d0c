"""Write a checkpoint as a model folder for `split` or `simplify`, with nothing pickled."""

import argparse
from pathlib import Path

from ..errors import InputError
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
    from ..inference.checkpoints import splitter_in
    from ..inference.deletion.folders import export_deleter
    from ..inference.folders import write_folder
    from ..models.checkpoint_file import read_checkpoint
    from ..models.deletion.saved import DELETER, PROFILER

    saved = read_checkpoint(args.checkpoint)
    if saved.architecture == PROFILER:
        raise InputError("a profiler is exported with the deletion model that was trained on it")
    if saved.architecture == DELETER:
        export_deleter(saved, args.out, half=args.half)
    else:
        checkpoint = splitter_in(saved, args.data)
        write_folder(checkpoint, args.out, half=args.half, rephrases=args.rephrases)
