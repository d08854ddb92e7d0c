"""Split the long sentences of a text."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from ..errors import InputError
from ..text.files import MAX_LINE_CHARACTERS, read_lines
from .options import positive
from .streams import TextOutput, json_line, readable_files

if TYPE_CHECKING:
    from ..inference.records import Record

_LONGEST_LINE_OF_PROSE = 5_000_000  # more than War and Peace, and hours of work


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
    if {"\n", "\r"} & set(args.separator or ""):
        raise InputError("--lines writes one line for each line, so --separator cannot break it")
    files = readable_files(args.files)

    from ..inference.splitter import Splitter

    splitter = Splitter.load(
        args.model,
        guard=not args.no_guard,
        max_words=args.max_words,
        beam=args.beam,
        device=args.device,
        exact=args.exact,
    )
    output = TextOutput()
    separator = " " if args.separator is None else args.separator
    longest = MAX_LINE_CHARACTERS if args.lines else _LONGEST_LINE_OF_PROSE
    # A bar would be drawn into the text if both went to the terminal.
    with tqdm(unit=" sentences", disable=sys.stdout.isatty() or None) as progress:
        for path in files:
            output.start_file()
            lines = read_lines(path, keep_ends=True, longest=longest)
            for text, record in splitter.stream(lines, lines=args.lines, separator=separator):
                progress.update(record is not None)
                output.write(_formatted(args, path, text, record))


def _formatted(args: argparse.Namespace, path: Path, text: str, record: "Record | None") -> str:
    if args.jsonl:
        return json_line(record, path, args.files) if record else ""
    if args.diff:
        if record is None or record.status != "split":
            return ""
        removed = f"- {' '.join(record.source.split())}\n"
        return removed + "".join(f"+ {sentence}\n" for sentence in record.sentences) + "\n"
    if args.lines:
        return text + "\n" if record else ""
    return text
