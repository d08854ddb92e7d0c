"""Delete the least needed sentences of a document, and split the long ones that are left."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from ..errors import InputError
from ..text.files import name_of, read_text
from ..text.staging import check_writable, staged_file
from .options import fraction
from .streams import TextOutput, json_line, readable_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="a document each (standard input)")
    add("--model", metavar="NAME|DIR", help="general (default), news, or a folder from `export`")
    add("--split-model", metavar="NAME|DIR", help="as the --model of `split`")
    add("--keep", type=fraction, metavar="FRACTION", help="the share of sentences to keep, as 0.7")
    add("--device", default="cpu", metavar="D", help="cpu (default), cuda, ...")
    add("--jsonl", action="store_true", help="write a JSON record for each sentence")
    add("--html", type=Path, metavar="FILE", help="also write a page to review the changes on")


def run(args: argparse.Namespace) -> None:
    files = readable_files(args.files)
    if args.html:
        check_writable(args.html)
        if args.html.resolve() in map(Path.resolve, files):
            raise InputError(f"--html would overwrite the input {args.html}")

    from ..inference.deletion.simplifier import MAX_CHARACTERS, Simplifier
    from .review import Review, review_page

    simplifier = Simplifier.load(args.model, split_model=args.split_model, device=args.device)
    output, reviews = TextOutput(), []
    for path in files:
        text = read_text(path, MAX_CHARACTERS)
        result = simplifier.simplify(text, keep=args.keep, progress=True)
        output.start_file()
        lines = (json_line(record, path, args.files) for record in result.records)
        output.write("".join(lines) if args.jsonl else result.text)

        name = name_of(path)
        counts = Counter(record.status for record in result.records)
        print(
            f"{name}: deleted {counts['deleted']} of {len(result.records)} sentences, "
            f"and split {counts['split']}",
            file=sys.stderr,
        )
        if args.html:
            reviews.append(Review(Path(name).name, text, result.records))
    if args.html:
        with staged_file(args.html) as partial:
            partial.write_text(review_page(reviews), "utf-8", errors="replace")
