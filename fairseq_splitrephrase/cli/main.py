"""The entry point. Subcommands import torch and fairseq only when they run, and only if needed."""

import argparse
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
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
        _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if named else error  # type: ignore[union-attr]
        print(f"split-rephrase: error: {message}", file=sys.stderr)
        return 1
    return 0
