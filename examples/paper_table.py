"""Writes a table of Guo et al. 2020 as Markdown, and plots its rows' validation curves."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from fairseq_splitrephrase.metrics.bootstrap import bootstrap
from fairseq_splitrephrase.metrics.outputs import read_hypotheses, read_test_set
from fairseq_splitrephrase.metrics.splitting import sentence_bleu, split_in_half

Outputs = list[list[str]]  # the sentences written for each input

VALIDATION = re.compile(r"\| bleu ([\d.]+) \| split_rate ([\d.]+) .*\| num_updates (\d+)")


@dataclass
class Row:
    title: str
    seeds: list[Outputs]
    bleus: NDArray[np.float64]  # seeds x inputs

    @classmethod
    def scored(cls, title: str, seeds: list[Outputs], references: list[Outputs]) -> "Row":
        bleus = [[b.score for b in map(sentence_bleu, seed, references)] for seed in seeds]
        return cls(title, seeds, np.array(bleus))

    def cells(self, base: "Row") -> list[str]:
        bleu = f"{self.bleus.mean():.1f}"
        if len(self.seeds) > 1:
            bleu += f" ± {self.bleus.mean(axis=1).std(ddof=1):.1f}"
        differences = self.bleus.mean(axis=0) - base.bleus.mean(axis=0)
        gain = bootstrap(lambda inputs: differences[inputs].mean(), len(differences))
        outputs = [output for seed in self.seeds for output in seed]
        return [
            self.title,
            bleu,
            "" if self is base else f"{gain.value:+.1f} [{gain.low:+.1f}, {gain.high:+.1f}]",
            f"{np.mean([len(output) for output in outputs]):.2f}",
            f"{np.mean([len(s.split()) for output in outputs for s in output]):.1f}",
            f"{100 * np.mean([len(output) > 1 for output in outputs]):.1f}",
        ]


def markdown(rows: list[Row], base: Row) -> str:
    header = ["", "BLEU", f"Against {base.title} [95%]", "#S/C", "#T/S", "Split rate"]
    lines = [header, ["---"] * len(header), *(row.cells(base) for row in rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def plot_validation(runs: dict[str, list[Path]], path: Path) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    for column, name in enumerate(("BLEU", "split rate")):
        axes = figure.add_subplot(1, 2, column + 1)
        for colour, (title, folders) in enumerate(runs.items()):
            for folder in folders:
                # A resumed run validates again at updates that it had passed.
                found = VALIDATION.findall((folder / "train.log").read_text("utf-8"))
                curve = sorted({int(point[2]): float(point[column]) for point in found}.items())
                label = title if folder == folders[0] else None
                axes.plot(*zip(*curve, strict=True), ".-", color=f"C{colour}", label=label)
        axes.set(xlabel="updates", ylabel=f"validation {name}")
    figure.axes[0].legend()
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=Path, required=True, help="holds the rows' folders")
    parser.add_argument("--data", type=Path, required=True, help="WebSplit, prepared")
    parser.add_argument("--out", type=Path, required=True, help="gets .md and .png")
    parser.add_argument(
        "--row",
        action="append",
        nargs="+",
        required=True,
        help="a title, and a folder for each seed; the others are compared with the first row",
    )
    args = parser.parse_args()

    sources, references = read_test_set(args.data / "test.source", args.data / "test.references")
    runs = {title: [args.runs / name for name in names] for title, *names in args.row}
    systems = {
        "echo": [[[source] for source in sources]],
        "split in half": [list(map(split_in_half, sources))],
    }
    for title, folders in runs.items():
        systems[title] = [read_hypotheses(folder / "test.out", sources) for folder in folders]
    rows = {title: Row.scored(title, seeds, references) for title, seeds in systems.items()}

    table = markdown(list(rows.values()), base=rows[args.row[0][0]])
    args.out.with_suffix(".md").write_text(table, "utf-8")
    plot_validation(runs, args.out.with_suffix(".png"))
    print(table, end="")


if __name__ == "__main__":
    main()
