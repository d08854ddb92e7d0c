"""Turn a corpus, as published, into data for fairseq."""

import argparse
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from ..corpora import prepared, selection
from ..corpora.corruption import make_facts
from ..corpora.desse import read_desse
from ..corpora.pairs import read_pairs
from ..corpora.records import Example, Fact
from ..corpora.rnnlg import read_rnnlg
from ..corpora.webnlg import held_out_triples, read_webnlg
from ..corpora.websplit import read_websplit
from ..corpora.wikisplit import read_wikisplit
from ..errors import InputError
from ..text.hub import BART_BASE
from ..text.subwords import DICTIONARY_FILE
from ..text.tokenisation import STYLES
from . import prepare_documents
from .options import positive

_PAIR_READERS = {
    "wikisplit": read_wikisplit,
    "websplit": read_websplit,
    "desse": read_desse,
    "pairs": read_pairs,
}
_FACT_READERS = {"webnlg": read_webnlg, "rnnlg": read_rnnlg}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus",
        choices=[*_PAIR_READERS, *_FACT_READERS, *prepare_documents.CORPORA],
        metavar="CORPUS",
        help="%(choices)s; `pairs` and `documents` are your own sentences and documents",
    )
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="files, folders or archives")
    add("--out", type=Path, required=True, metavar="DIR")
    add(
        "--subwords",
        default="sentencepiece",
        metavar="KIND|DIR",
        help="sentencepiece (default), subword-nmt, bart, or a prepared folder to reuse",
    )
    add("--vocab-size", type=positive, default=8000, metavar="N", help="subwords to learn (8000)")
    add("--base-model", default=BART_BASE, metavar="NAME|DIR", help="for --subwords bart")
    add(
        "--valid-size",
        type=positive,
        metavar="N",
        help="validate on N inputs of the validation file, or of the training file if there is "
        "none, and train on that file's others",
    )
    add("--seed", type=int, default=1)

    add = parser.add_argument_group("sentence pairs").add_argument
    add("--max-references", type=positive, metavar="N", help="per training input, drawn at random")
    add(
        "--closest-references",
        type=positive,
        metavar="N",
        help="per training input, those that reword it least",
    )
    add(
        "--max-changed-words",
        type=int,
        metavar="N",
        help="train only on references that add or lose at most N content words",
    )
    add("--detokenise", action="store_true", help="write WikiSplit's tokens as natural text")

    add = parser.add_argument_group("facts").add_argument
    add(
        "--held-out",
        metavar="WEBSPLIT|none",
        help="WebSplit's archive or folder: its validation and test triples stay out of the facts",
    )

    add = parser.add_argument_group("documents").add_argument
    add("--folds", type=positive, metavar="N", help="deal the articles into fold0, fold1, ...")


def run(args: argparse.Namespace) -> None:
    if args.corpus in prepare_documents.CORPORA:
        prepare_documents.run(args)
        return
    if args.folds:
        raise InputError("--folds is for corpora of documents")
    choice = prepared.SubwordChoice(args.subwords, args.vocab_size, args.base_model)
    reused_style = prepared.tokenisation_of(choice.reused) if choice.reused else None
    if choice.reused and choice.reused.resolve() == args.out.resolve():
        raise InputError("--out must be another folder than --subwords")

    if args.corpus in _PAIR_READERS:
        style = args.corpus if args.corpus in STYLES and not args.detokenise else "plain"
        reports = prepared.write_pairs(_examples(args), args.out, choice, style)
        sides = prepared.PAIR_SIDES
    elif reused_style is None:
        raise InputError(
            "facts are tokenised as the sentence pairs are: prepare those first, "
            "then pass their folder as --subwords DIR"
        )
    else:
        reports = prepared.write_facts(_facts(args, reused_style), args.out, choice, reused_style)
        sides = prepared.FACT_SIDES

    for split, report in reports.items():
        tokens = report.pieces.total()
        print(
            f"{split}: {report.inputs:,} inputs, {report.rows:,} rows, {tokens:,} tokens, "
            f"{report.unknown / tokens:.4%} unknown"
        )
    command = ["fairseq-preprocess", "-s", sides[0], "-t", sides[1], "--joined-dictionary"]
    command += ["--srcdict", str(args.out / DICTIONARY_FILE), "--destdir", str(args.out)]
    command += [word for split in reports for word in (f"--{split}pref", str(args.out / split))]
    print(f"Next: {shlex.join(command)}", file=sys.stderr)


def _examples(args: argparse.Namespace) -> Iterator[Example]:
    read = _PAIR_READERS[args.corpus]
    examples = read(args.inputs)
    if args.valid_size:
        if args.corpus == "websplit":
            raise InputError(
                "--valid-size would train on WebSplit's validation set, "
                "which shares its facts with the test set"
            )
        if piped := [path for path in args.inputs if path.is_fifo()]:
            raise InputError(f"--valid-size reads its input twice, and {piped[0]} is a pipe")
        has_validation = any(example.split == "valid" for example in read(args.inputs))
        take_from = "valid" if has_validation else "train"
        examples = selection.resize_validation(examples, args.valid_size, take_from)
    if args.closest_references:
        examples = selection.closest_references(examples, args.closest_references)
    if args.max_changed_words is not None:
        examples = selection.faithful_references(examples, args.max_changed_words)
    if args.max_references:
        examples = selection.cap_references(examples, args.max_references, args.seed)
    return selection.detokenised(examples) if args.detokenise else examples


def _facts(args: argparse.Namespace, style: str) -> Iterator[Fact]:
    if args.corpus == "webnlg" and args.held_out is None:
        raise InputError(
            "WebNLG holds most of WebSplit's test sentences. Pass WebSplit's archive as "
            "--held-out, or `--held-out none` if you will never score on WebSplit"
        )
    descriptions = list(_FACT_READERS[args.corpus](args.inputs))
    held_out = set()
    if args.held_out not in (None, "none"):
        held_out = held_out_triples(descriptions, read_websplit([Path(args.held_out)]))
        print(f"held out: {len(held_out):,} triples of WebSplit's validation and test sets")
    return make_facts(descriptions, held_out, style, args.seed)
