"""The command line. Subcommands import torch and fairseq only when they run, and only if needed."""

import argparse
import sys
from collections.abc import Sequence

from ..errors import MISTAKES, plain_message
from . import (
    export,
    openie,
    prepare,
    score,
    score_documents,
    score_facts,
    simplify,
    split,
    user_dir,
)

_COMMANDS = {
    "split": split,
    "simplify": simplify,
    "prepare": prepare,
    "score": score,
    "score-facts": score_facts,
    "score-documents": score_documents,
    "openie": openie,
    "export": export,
    "user-dir": user_dir,
}
_WHERE_FAIRSEQ_IS = "pip brings it on Python 3.11 or later, and conda-forge has one for 3.10"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="split-rephrase", description="Split long sentences into short ones that say the same."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in _COMMANDS.items():
        summary = command.__doc__
        command.add_arguments(commands.add_parser(name, help=summary, description=summary))
    args = parser.parse_args(argv)
    try:
        try:
            _COMMANDS[args.command].run(args)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        return 141  # the reader has gone, as `head` does
    except ModuleNotFoundError as error:
        if error.name not in ("fairseq", "torch"):
            raise
        return _fail(f"{error.name} is not installed; {_WHERE_FAIRSEQ_IS}")
    except MISTAKES as error:
        return _fail(plain_message(error))
    return 0


def _fail(message: str) -> int:
    print(f"split-rephrase: error: {message}", file=sys.stderr)
    return 1
