"""Huge input, damaged files, signals and a full disk, on the tiny models in stored/."""

import json
import shutil
import signal
import subprocess
import time

import pytest
import torch
from helpers import ENVIRONMENT, PLUGIN, QUICK, ROOT, run

SIMPLIFY = ("--model", "deleter", "--split-model", "splitter")
HUGE = {
    "a line of 10 MB": "word " * 2_000_000,
    "a million blank lines": "\n" * 1_000_000,
    "opening brackets": "([{<" * 25_000,
}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(ROOT / "tests/stored", tmp_path / "stored"))
    (folder / "in.txt").write_text("The pier closed in May, and the ferry moved.\n")
    (folder / "in.tsv").write_text("Bo ran and Cy hid.\tBo ran. Cy hid.\n" * 200)
    return folder


@pytest.mark.parametrize("name", HUGE)
def test_huge_input_comes_back_or_is_refused(cli, stored, name):
    (stored / "in.txt").write_text(text := HUGE[name] + "\n")
    commands = [("split", "in.txt", "--model", "splitter"), ("simplify", "in.txt", *SIMPLIFY)]
    is_unchanged = cli(*commands[0], "--lines") == text  # pytest would take minutes over a diff
    assert is_unchanged
    for command in commands:
        if len(text) > 5_000_000:
            assert "over 5,000,000 characters" in cli(*command, fails=True)
        else:
            is_unchanged = cli(*command) == text
            assert is_unchanged


@pytest.mark.parametrize(
    ("corpus", "name"), [("pairs", "a.jsonl"), ("swipe", "a.json"), ("documents", "a.jsonl")]
)
def test_json_of_endless_depth_is_refused(cli, stored, corpus, name):
    (stored / name).write_text("[" * 100_000)
    assert f"{name}, line 1: " in cli("prepare", corpus, name, "--out", "out", fails=True)
    assert not (stored / "out").exists()


@pytest.mark.parametrize(
    "name",
    [
        *(f"splitter/{n}" for n in ("bpe.codes", "config.json", "dict.txt", "model.safetensors")),
        *(f"deleter/{n}" for n in ("config.json", "model.safetensors", "profiler.safetensors")),
        *(f"bert/{n}" for n in ("config.json", "model.safetensors", "tokenizer.json")),
    ],
)
def test_any_file_of_a_model_that_is_cut_short_is_noticed(cli, stored, name):
    lines = (stored / name).read_bytes().splitlines(keepends=True)
    (stored / name).write_bytes(b"".join(lines[: len(lines) // 2]))
    assert name.partition("/")[0] in cli("simplify", "in.txt", *SIMPLIFY, fails=True)


def test_a_model_of_another_kind_or_a_later_format_says_so(cli, stored):
    assert "for `simplify`" in cli("split", "in.txt", "--model", "deleter", fails=True)
    assert "no deletion model" in cli("simplify", "in.txt", "--model", "splitter", fails=True)
    assert "with the deletion model" in cli("export", "profiler.pt", "--out", "out", fails=True)
    (stored / "deleter/config.json").write_text(json.dumps({"format_version": 2}))
    assert "upgrade" in cli("simplify", "in.txt", *SIMPLIFY, fails=True)


def test_a_checkpoints_options_run_no_code(cli, stored):
    from fairseq_splitrephrase import plugin  # noqa: F401 (lets torch load the checkpoint)

    saved = torch.load("transformer.pt", weights_only=True)
    saved["cfg"]["model"].encoder_xformers_att_config = "open('trace', 'w')"
    torch.save(saved, "transformer.pt")
    assert "xFormers" in cli("export", "transformer.pt", "--out", "out", fails=True)
    assert not (stored / "trace").exists()


def test_fairseq_names_a_checkpoint_that_is_cut_short(stored):
    (stored / "cut.pt").write_bytes((stored / "lstm.pt").read_bytes()[:9000])
    result = run(f"fairseq-interactive {stored}/pairs {PLUGIN} --path {stored}/cut.pt", fails=True)
    assert "cut.pt is cut short" in result.stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("split-rephrase split in.txt --model splitter > /dev/full", "No space left on device"),
        ("split-rephrase prepare pairs in.tsv --out out", "out: File too large"),
        ("split-rephrase export lstm.pt --out out", "out: File too large"),
        (
            f"fairseq-train pairs --user-dir $(split-rephrase user-dir) {QUICK} --arch copy_lstm "
            "--encoder-embed-dim 8 --batch-size 2 --max-update 1 --save-dir out",
            "File too large",
        ),
    ],
)
def test_a_full_disk_leaves_nothing_under_a_final_name(stored, command, message):
    result = run(f"cd {stored}; ulimit -f 2; {command}", fails=True)
    assert result.stderr.endswith(message + "\n")
    assert all(path.suffix == ".tmp" for path in stored.glob("out/*"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_quietly_and_leaves_no_scratch(stored, number):
    process = subprocess.Popen(
        ["split-rephrase", "prepare", "pairs", "/dev/stdin", "--out", "out"],
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job ignores it
    )
    process.stdin.write((stored / "in.tsv").read_bytes())
    process.stdin.flush()
    while not any(stored.glob("out/*/*")) and process.poll() is None:
        time.sleep(0.05)
    process.send_signal(number)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -number)
    assert not any(stored.glob("out/*"))
