"""Split the long sentences of a text."""

import argparse
import io
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from ..errors import InputError
from ..text.files import read_lines
from .options import positive

if TYPE_CHECKING:
    from ..inference.records import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="prose or Markdown (standard input)")
    add(
        "--model", metavar="NAME|DIR", help="general (default), websplit, or a folder from `export`"
    )
    add(
        "--lines", action="store_true", help="take each line as a sentence, and write a line for it"
    )
    add("--separator", metavar="TEXT", help="with --lines, between a line's sentences (a space)")
    add(
        "--max-words",
        type=positive,
        default=25,
        metavar="N",
        help="split again the pieces of a split that are longer (25)",
    )
    add("--no-guard", action="store_true", help="write the model's splits unchecked")
    add("--beam", type=positive, default=1, metavar="N", help="search with a beam; slower")
    add("--device", default="cpu", metavar="D", help="cpu (default), cuda, ...")
    add("--exact", action="store_true", help="float32 and the whole vocabulary; slower")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--jsonl", action="store_true", help="write a JSON record for each sentence")
    add("--diff", action="store_true", help="write only what was split, before and after")


def run(args: argparse.Namespace) -> None:
    if args.separator is not None and not args.lines:
        raise InputError("--separator needs --lines")
    files = args.files or [Path("-")]
    for path in files:  # before the seconds that loading takes
        if str(path) != "-" and not path.is_fifo():
            path.open("rb").close()

    from ..inference.splitter import Splitter

    splitter = Splitter.load(
        args.model,
        guard=not args.no_guard,
        max_words=args.max_words,
        beam=args.beam,
        device=args.device,
        exact=args.exact,
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="", line_buffering=True)
    separator = " " if args.separator is None else args.separator
    # A bar would be drawn into the text if both went to the terminal.
    with tqdm(unit=" sentences", disable=sys.stdout.isatty() or None) as progress:
        line_is_open = False
        for path in files:
            sys.stdout.write("\n" * line_is_open)  # a file's last line may lack its end
            line_is_open = False
            lines = read_lines(path, keep_ends=True)
            for text, record in splitter.stream(lines, lines=args.lines, separator=separator):
                progress.update(record is not None)
                if output := _output(args, path, text, record):
                    sys.stdout.write(output)
                    line_is_open = output[-1] not in "\r\n"


def _output(args: argparse.Namespace, path: Path, text: str, record: "Record | None") -> str:
    if args.jsonl:
        named = {"file": str(path)} if len(args.files) > 1 else {}
        return json.dumps(named | asdict(record)) + "\n" if record else ""
    if args.diff:
        if record is None or record.status != "split":
            return ""
        removed = f"- {' '.join(record.source.split())}\n"
        return removed + "".join(f"+ {sentence}\n" for sentence in record.sentences) + "\n"
    if args.lines:
        return text + "\n" if record else ""
    return text
