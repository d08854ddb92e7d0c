"""Score OpenIE triples, extracted from original or from split sentences."""

import argparse
import json
from pathlib import Path

from ..corpora.extractions import (
    Extractions,
    distinct,
    read_extractions,
    under_sources,
    without_fragments,
)
from ..errors import InputError
from ..metrics.openie import SCORERS, Point, best_point, curve
from ..text.staging import check_writable, staged_file

_PLOT_FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add = commands.add_parser("score", help=__doc__, description=__doc__).add_argument
    add("triples", type=Path, metavar="TRIPLES", help="an extractor's output")
    add("--gold", type=Path, required=True, metavar="FILE", help="in the scorer's own format")
    add("--scorer", choices=SCORERS, required=True)
    add(
        "--format",
        choices=("tabbed", "reverb"),
        default="tabbed",
        help="tabbed (default): sentence, confidence, relation, arguments; "
        "reverb: as Stanford OpenIE writes with `-format reverb`",
    )
    add(
        "--splits",
        type=Path,
        metavar="FILE",
        help="the output of `split --jsonl`, if TRIPLES come from its sentences",
    )
    add("--baseline", type=Path, metavar="FILE", help="also score these triples, of unsplit text")
    add(
        "--drop-fragments",
        action="store_true",
        help="leave out a triple whose words all stand in a longer one, from the baseline too",
    )
    add("--json", action="store_true", help="print one JSON object")
    add("--plot", type=Path, metavar="FILE", help="draw the curves to a .png, .svg or .pdf")


def run(args: argparse.Namespace) -> None:
    if args.plot and args.plot.suffix not in _PLOT_FORMATS:
        raise InputError(f"--plot takes a file that ends in {', '.join(_PLOT_FORMATS)}")
    if args.plot:
        check_writable(args.plot)
    gold = read_extractions(args.gold, args.scorer)
    if not gold:
        raise InputError(f"{args.gold} has no extractions")
    systems = {"system": _read(args.triples, args.format, args.splits, gold)}
    if args.baseline:
        baseline = _read(args.baseline, args.format, None, gold)
        # Filing drops repeats, and that must not count as a gain from splitting.
        once = {sentence: distinct(found) for sentence, found in baseline.items()}
        systems["baseline"] = once if args.splits else baseline
    if args.drop_fragments:
        systems = {
            name: {sentence: without_fragments(each) for sentence, each in found.items()}
            for name, found in systems.items()
        }
    curves = {name: curve(gold, found, args.scorer) for name, found in systems.items()}
    if args.plot:
        _plot(curves, args.scorer, args.plot)

    scores = {name: _scores(best_point(points)) for name, points in curves.items()}
    if args.json:
        print(json.dumps({**scores.pop("system"), "scorer": args.scorer, **scores}))
        return
    print(" " * 8 + "".join(f"{key:>11}" for key in scores["system"]))
    for name, row in scores.items():
        print(f"{name:8}" + "".join(f"{value:11.3f}" for value in row.values()))
    print(f"{sum(map(len, gold.values()))} gold extractions; {args.scorer}, at the best F1")


def _read(path: Path, layout: str, splits: Path | None, gold: Extractions) -> Extractions:
    read = read_extractions(path, layout)
    found = under_sources(read, splits) if splits else read
    if read and not any(found.get(sentence) for sentence in gold):
        raise InputError(f"{path} has no triple for any sentence of the gold file")
    return found


def _scores(point: Point) -> dict[str, float]:
    return {key: getattr(point, key) for key in ("precision", "recall", "f1", "threshold")}


def _plot(curves: dict[str, list[Point]], title: str, path: Path) -> None:
    from matplotlib.figure import Figure  # slow to import

    figure = Figure(figsize=(5, 4), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        axes.plot([p.recall for p in points], [p.precision for p in points], ".-", label=name)
    axes.set(title=title, xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1))
    axes.legend()
    with staged_file(path) as partial:
        figure.savefig(partial, dpi=150)
