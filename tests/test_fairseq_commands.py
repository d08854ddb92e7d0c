"""The plugin, through the unmodified fairseq commands."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
import torch
from helpers import NARROW, PLUGIN, QUICK, binarise, lines_of, logged, run

from fairseq_splitrephrase import plugin  # noqa: F401 (lets torch load the checkpoints)

PIT = "--criterion split_rephrase_pit"
TINY = f"--arch copy_transformer_tiny {NARROW}"


def train(data, out, options, command="fairseq-train", **kwargs):
    return run(f"{command} {data} {PLUGIN} {QUICK} --save-dir {out} {options}", **kwargs)


def weights(folder):
    return torch.load(folder / "checkpoint_last.pt", weights_only=True)["model"]


@pytest.fixture(scope="module")
def few(toy, tmp_path_factory):
    """13 lines to train on and 5 to validate on: fairseq would drop 5 of each."""
    folder = tmp_path_factory.mktemp("few")
    for name in ("dict.txt", "sentencepiece.model", "prepared.json"):
        shutil.copy(toy.pairs / name, folder)
    for split, count in (("train", 13), ("valid", 5)):
        for side in ("complex", "simple"):
            lines = lines_of(toy.pairs / f"{split}.{side}")[:count]
            (folder / f"{split}.{side}").write_text("\n".join(lines) + "\n")
    binarise(folder)
    return folder


def test_the_chain_learns_to_split(toy, trained, cli, tmp_path):
    run(
        f"fairseq-generate {toy.pairs} {PLUGIN} --task split_rephrase --beam 3 --nbest 2 "
        f"--path {trained.checkpoint} > {tmp_path}/out"
    )
    files = ["--source", toy.pairs / "test.source", "--references", toy.pairs / "test.references"]
    ours = json.loads(cli("score", tmp_path / "out", *files, "--json"))
    echo = json.loads(cli("score", toy.pairs / "test.source", *files, "--json"))
    assert ours["sentence_bleu"] > echo["sentence_bleu"] + 20
    assert ours["split_rate"] > 90


def test_the_log_shows_both_losses_the_orders_and_validation_bleu(trained):
    first, valid = logged(trained.log, "train_inner")[0], logged(trained.log, "valid")
    per_token = float(first["fact_loss"]) * float(first["bsz"]) / float(first["wpb"])
    assert float(first["loss"]) == pytest.approx(
        (float(first["generation_loss"]) + per_token) / 2, abs=2e-3
    )  # which holds only if there are as many facts as pairs
    assert float(first["pit_reordered"]) > 0 and first["pit_bounded"] == "0"
    assert 0 <= float(first["fact_accuracy"]) <= 100 and "valid_fact_accuracy" in valid[-1]
    assert float(valid[-1]["valid_split_rate"]) > 90
    best = torch.load(trained.folder / "checkpoint_best.pt", weights_only=True)["extra_state"]
    assert best["val_loss"] == max(float(record["valid_bleu"]) for record in valid)


def test_interactive_reads_and_writes_plain_text(toy, trained):
    source = lines_of(toy.pairs / "test.source")[0]
    output = run(
        f"fairseq-interactive {toy.pairs} {PLUGIN} --task split_rephrase "
        f"--path {trained.checkpoint}",
        stdin=source + "\n",
    ).stdout
    (split,) = [line.split("\t")[2] for line in output.splitlines() if line.startswith("D-0")]
    assert " . [SEP] " in split and "▁" not in split


def test_score_facts_reports_each_corruption(toy, trained, cli):
    scores = json.loads(cli("score-facts", trained.checkpoint, "--fact-data", toy.facts, "--json"))
    assert scores["all"]["facts"] == len(lines_of(toy.facts / "test.label"))
    assert scores["relation"]["facts"] + scores["argument"]["facts"] == scores["all"]["facts"]
    assert scores["all"]["accuracy"] > max(60, scores["all"]["shuffled_control"])


@pytest.mark.parametrize(
    "model",
    [
        f"--arch copy_transformer {NARROW} --share-all-embeddings",
        "--arch copy_lstm --encoder-embed-dim 16 --encoder-hidden-size 16",
        f"--arch transformer {NARROW} --eval-bleu",
        "--arch lstm --encoder-embed-dim 16 --decoder-embed-dim 16 --decoder-out-embed-dim 16",
    ],
    ids=lambda model: model.split()[1],
)
def test_the_criterion_needs_no_task_and_no_line_is_dropped(few, tmp_path, model):
    result = train(few, tmp_path, f"{PIT} {model} --max-tokens 4000 --max-epoch 1")
    assert [float(record["train_bsz"]) for record in logged(result, "train")] == [13]
    assert [float(record["valid_bsz"]) for record in logged(result, "valid")] == [5]
    assert weights(tmp_path)


def test_generation_under_the_stock_task_drops_no_line(few, trained):
    output = run(f"fairseq-generate {few} {PLUGIN} --path {trained.checkpoint} --gen-subset train")
    ids = [line.split("\t")[0] for line in output.stdout.splitlines() if line.startswith("H-")]
    assert sorted(ids) == sorted(f"H-{index}" for index in range(13))


def test_pretraining_fine_tunes_with_a_new_fact_head(few, toy, tmp_path, cli):
    common = f"{TINY} --batch-size 4 --max-update 1"
    train(few, tmp_path / "first", f"{common} --criterion label_smoothed_cross_entropy")
    first = tmp_path / "first/checkpoint_last.pt"
    assert "no fact head" in cli("score-facts", first, "--fact-data", toy.facts, fails=True)
    train(
        few,
        tmp_path / "second",
        f"{common} {PIT} --task split_rephrase --fact-data {toy.facts} --lr 1e-9 --seed 5 "
        f"--finetune-from-model {first}",
    )
    before, after = weights(tmp_path / "first"), weights(tmp_path / "second")
    torch.testing.assert_close({name: after[name] for name in before}, before)
    assert any(name.startswith("fact_head.") for name in after)


def test_another_dictionary_of_the_same_size_is_refused(few, trained, tmp_path):
    data = shutil.copytree(few, tmp_path / "data")
    *rest, a, b = lines_of(data / "dict.txt")
    for side in ("complex", "simple"):
        (data / f"dict.{side}.txt").write_text("\n".join([*rest, b, a]) + "\n")
    options = f"{PIT} {TINY} --batch-size 4 --finetune-from-model {trained.checkpoint}"
    assert "different dictionary" in train(data, tmp_path, options, fails=True).stderr


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("a b\nc d\n", "a [SEP] b\n", "2 source lines and 1 target lines"),
        ("", "a [SEP] b\n", "train.s-t.s.bin is empty"),
        ("a b\n", "a . b\n", "no separator"),
    ],
)
def test_bad_data_gets_a_message_that_names_the_cause(tmp_path, source, target, cause):
    (tmp_path / "train.s").write_text(source)
    (tmp_path / "train.t").write_text(target)
    run(
        f"fairseq-preprocess -s s -t t --trainpref {tmp_path}/train --joined-dictionary "
        f"--destdir {tmp_path}"
    )
    options = f"{PIT} {TINY} --batch-size 4 --valid-subset train"
    assert cause in train(tmp_path, tmp_path, options, fails=True).stderr


# fairseq-train, killed half-way through its second copy to checkpoint_last.pt.
KILLED_WHILE_SAVING = """
import os, shutil, signal
from fairseq_cli.train import cli_main
real_copy, seen = shutil.copyfile, []
def copy(source, destination):
    seen.extend([1] * ("checkpoint_last" in destination))
    if len(seen) == 2:
        open(destination, "wb").write(open(source, "rb").read(1000))
        os.kill(os.getpid(), signal.SIGKILL)
    return real_copy(source, destination)
shutil.copyfile = copy
cli_main()
"""


def test_a_run_killed_while_saving_resumes_and_equals_an_unbroken_one(few, toy, tmp_path):
    options = (
        f"{PIT} {TINY} --task split_rephrase --fact-data {toy.facts} --pit-order random "
        "--dropout 0.3 --batch-size 3 --max-update 12 --save-interval-updates 2"
    )
    train(few, tmp_path / "unbroken", options)
    (tmp_path / "killed.py").write_text(KILLED_WHILE_SAVING)
    train(few, tmp_path / "broken", options, f"{sys.executable} {tmp_path}/killed.py", fails=True)
    resumed = train(few, tmp_path / "broken", options)
    assert logged(resumed, "train_inner")[0]["num_updates"] == "3"
    torch.testing.assert_close(
        weights(tmp_path / "broken"), weights(tmp_path / "unbroken"), atol=0, rtol=0
    )


def test_two_processes_equal_one_with_two_batches_and_resume(few, toy, tmp_path):
    options = (
        f"{PIT} {TINY} --task split_rephrase --fact-data {toy.facts} --dropout 0 --batch-size 5 "
        '--eval-bleu --eval-bleu-args \'{"beam": 1, "max_len_b": 5}\' --adam-eps 1e-4'
    )
    train(few, tmp_path / "one", f"{options} --update-freq 2 --max-update 5")
    for updates in (3, 5):
        command = "examples/train_two_processes.sh"
        result = train(few, tmp_path / "two", f"{options} --max-update {updates}", command)
    assert logged(result, "train_inner")[0]["num_updates"] == "4"
    two, one = (
        # Each process keeps its own running statistics of the fact head's features.
        {k: t for k, t in weights(tmp_path / name).items() if not re.search("running_|tracked", k)}
        for name in ("two", "one")
    )
    torch.testing.assert_close(two, one, atol=1e-4, rtol=0)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="--fp16 needs a GPU")
@pytest.mark.parametrize("arch", ["copy_transformer_tiny", "copy_lstm"])
def test_fp16_training_learns_on_a_gpu(toy, tmp_path, arch):
    result = run(
        f"fairseq-train {toy.pairs} {PLUGIN} {QUICK.replace('--cpu', '--fp16')} {PIT} "
        f"--task split_rephrase --fact-data {toy.facts} --batch-size 32 --max-update 60 --lr 1e-3 "
        f"--arch {arch} --eval-bleu --save-dir {tmp_path}"
    )
    losses = [
        float(record["nll_loss"]) for record in logged(result, "train_inner") if record["loss"]
    ]
    assert losses[-1] < losses[0] / 2


def test_light_commands_import_neither_torch_nor_fairseq(toy, tmp_path):
    script = f"""
import sys
from fairseq_splitrephrase.cli.main import main
main("prepare pairs {toy.corpus}/dev.tsv --subwords {toy.pairs} --out {tmp_path}".split())
source = "{tmp_path}/valid.source"
main(["score", source, "--source", source, "--references", "{tmp_path}/valid.references"])
print(sorted({{"torch", "fairseq", "sacrebleu"}} & set(sys.modules)))
"""
    assert run(f"{sys.executable} -", stdin=script).stdout.endswith("['sacrebleu']\n")
    assert (Path(run("split-rephrase user-dir").stdout.strip()) / "plugin.py").is_file()
