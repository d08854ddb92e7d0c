"""The recipes' own logic: their rows, the choice of lambda, resuming, and the tables."""

import sys

import numpy as np
import pytest
from helpers import ENVIRONMENT, run

from fairseq_splitrephrase.metrics.bootstrap import bootstrap

SOURCES = [f"Ada built mill {number} and sold it to Bo ." for number in range(20)]
SPLITS = [f"Ada built mill {number} . [SEP] Ada sold it to Bo ." for number in range(20)]

# Stand-ins for fairseq, which its own tests cover. A lambda of 0.5 validates best, and only PIT
# learns to split.
TRAIN = """#!/bin/bash
echo "$*" >> "$RUNS/calls"
[[ "$*" == *"--generation-weight 0.5"* ]] && bleu=30.5 || bleu=9.5
echo "valid | bleu $bleu | split_rate 50 | ppl 4 | num_updates 10 | best_bleu $bleu"
"""
GENERATE = """#!/bin/bash
[[ "$*" == */min* ]] && cat "$1/test.references" || cat "$1/test.source"
"""


@pytest.fixture
def recipe(tmp_path):
    for corpus in ("websplit", "webnlg", "rnnlg"):
        (tmp_path / "lstm/data" / corpus).mkdir(parents=True)
        (tmp_path / "lstm/data" / corpus / ".done").touch()
    (tmp_path / "lstm/data/websplit/test.source").write_text("\n".join(SOURCES))
    (tmp_path / "lstm/data/websplit/test.references").write_text("\n".join(SPLITS))
    for name, script in (("fairseq-train", TRAIN), ("fairseq-generate", GENERATE)):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    def call(table):
        run(f"examples/paper_{table}.sh", RUNS=tmp_path, PATH=f"{tmp_path}:{ENVIRONMENT['PATH']}")
        assert (tmp_path / f"lstm/{table}.png").read_bytes().startswith(b"\x89PNG")
        rows = (tmp_path / f"lstm/{table}.md").read_text("utf-8").splitlines()[2:]
        cells = [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]
        return {title: rest for title, *rest in cells}, (
            tmp_path / "calls"
        ).read_text().splitlines()

    return call


def test_the_tables_choose_lambda_on_validation_and_train_no_row_twice(recipe):
    table, calls = recipe("table3")
    assert list(table)[2:] == ["LSTM", "+ PIT", "+ FaSE, λ = 0.5", "+ FaSE + PIT"]
    assert table["LSTM"][0] == table["echo"][0] and table["echo"][2:] == ["1.00", "10.0", "0.0"]
    assert table["+ PIT"][0] == "100.0" and table["+ PIT"][2:] == ["2.00", "5.5", "100.0"]
    assert table["+ FaSE, λ = 0.5"][1] == "+0.0 [+0.0, +0.0]"
    assert ["--fact-data" in call for call in calls] == [False] * 2 + [True] * 4
    assert "--pit-order min" in calls[-1] and "--generation-weight 0.5" in calls[-1]
    assert all("copy_lstm" in call and "--batch-size 64" in call for call in calls)

    table, calls = recipe("table5")
    assert len(calls) == 6 + 5 + 1  # five seeds and max; min is Table 3's
    assert table["random"][0].endswith("± 0.0") and table["min (PIT)"][0] == "100.0"


def test_the_bootstrap_agrees_with_the_normal_interval():
    values = np.random.default_rng(1).normal(0, 1, 400)
    values += 0.2 - values.mean()
    gain = bootstrap(lambda inputs: values[inputs].mean(), len(values))
    reach = 1.96 * values.std() / 20
    assert gain[:3] == pytest.approx((0.2, 0.2 - reach, 0.2 + reach), abs=0.015) and gain.p < 0.01
    assert bootstrap(lambda inputs: values[inputs].mean() - 0.2, len(values)).p > 0.8


# Writes Stanford OpenIE's `reverb` columns, and copes only with short sentences.
EXTRACTOR = """
import sys
for line in sys.stdin:
    subject, verb, *rest = line.rstrip(" .\\n").split()
    if "and" not in rest:
        row = ["stdin", 0, subject, verb, " ".join(rest), *[0] * 6, "1.000", line.strip(), "NNP"]
        print(*row, sep="\\t")
"""


def test_the_openie_recipe_files_triples_under_their_source(toy, model_folder, cli, tmp_path):
    source = next(s for s in (toy.pairs / "test.source").read_text().splitlines() if " and " in s)
    (tmp_path / "gold").mkdir()
    (tmp_path / "dev.txt").write_text(source + "\n")
    options = "--lines", "--no-guard", "--model", model_folder, "--separator", "|"
    pieces = cli("split", tmp_path / "dev.txt", *options).strip().split("|")
    triples = [piece.rstrip(" .").split(maxsplit=2) for piece in pieces]
    rows = [f"{source}\t{verb}\t{subject}\t{rest}\n" for subject, verb, rest in triples]
    (tmp_path / "gold/dev.tsv").write_text("".join(rows))
    (tmp_path / "extractor.py").write_text(EXTRACTOR)

    result = run(
        "examples/openie.sh --no-guard",
        EXTRACTOR=f"{sys.executable} {tmp_path}/extractor.py",
        **{"FORMAT": "reverb", "SETS": "carb-dev", "MODELS": model_folder},
        **{"CARB": tmp_path, "RUNS": tmp_path},
    )
    system, baseline = (line.split() for line in result.stdout.splitlines()[2:4])
    assert len(pieces) > 1 and system[:4] == ["system", "1.000", "1.000", "1.000"]
    assert baseline[:4] == ["baseline", "0.000", "0.000", "0.000"]
    assert len(list(tmp_path.glob("openie/carb-dev.*.png"))) == 1
