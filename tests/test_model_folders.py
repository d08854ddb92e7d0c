import json
import shutil
from argparse import Namespace

import pytest
import torch
from helpers import toy_batch

from fairseq_splitrephrase.inference.checkpoints import Checkpoint, build_model
from fairseq_splitrephrase.inference.folders import read_folder, write_folder

INPUTS = toy_batch([[10, 11, 12]], [[12, 13]])["net_input"]


@pytest.mark.parametrize(
    "options",
    [
        {
            "arch": "copy_lstm",
            "encoder_hidden_size": 12,
            "decoder_hidden_size": 20,
            "decoder_layers": 2,
        },
        {
            "arch": "copy_transformer",
            "encoder_layers": 1,
            "decoder_layers": 1,
            "activation_fn": "gelu",
            "no_scale_embedding": True,
            "decoder_learned_pos": True,
        },
        {
            "arch": "copy_transformer_tiny",
            "encoder_normalize_before": True,
            "decoder_layers": 1,
            "encoder_layers": 1,
            "layernorm_embedding": True,
        },
    ],
    ids=lambda options: options["arch"],
)
def test_a_folder_gives_back_the_model(toy, tmp_path, options):
    args = Namespace(encoder_embed_dim=16, **options)
    model = build_model(args, toy.pairs).eval()
    for half, tolerance in ((False, 1e-5), (True, 0.05)):
        write_folder(Checkpoint(model, args, toy.pairs), tmp_path, half=half)
        loaded = read_folder(tmp_path).model
        torch.testing.assert_close(loaded(**INPUTS)[0], model(**INPUTS)[0], atol=tolerance, rtol=0)


def test_a_folder_has_a_version_and_no_pickle(model_folder):
    names = sorted(path.name for path in model_folder.iterdir())
    assert names == ["config.json", "dict.txt", "model.safetensors", "sentencepiece.model"]
    assert json.loads((model_folder / "config.json").read_text())["format_version"] == 1


def edit_config(folder, **changes):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | changes))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: edit_config(f, format_version=2), "format version 2"),
        (lambda f: edit_config(f, format_version=None), "not written by split-rephrase"),
        (lambda f: edit_config(f, arch="transformer"), "only the copy_* ones"),
        (lambda f: edit_config(f, settings={"encoder_embed_dim": 8}), "sizes are not this"),
        (lambda f: (f / "config.json").unlink(), "not a model folder"),
        (lambda f: (f / "model.safetensors").write_bytes(b"cut"), "cannot load"),
        (lambda f: (f / "sentencepiece.model").write_bytes(b"cut"), "damaged"),
        (lambda f: (f / "dict.txt").write_text("[SEP] 1\n"), "list different subwords"),
    ],
)
def test_a_damaged_or_foreign_folder_is_refused(cli, model_folder, toy, tmp_path, damage, cause):
    damage(shutil.copytree(model_folder, tmp_path / "model"))
    assert cause in cli(
        "split", toy.pairs / "valid.source", "--model", tmp_path / "model", fails=True
    )


class RunsCode:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_loading_runs_no_code(cli, model_folder, tmp_path):
    trace = tmp_path / "trace"
    torch.save({"cfg": RunsCode(trace)}, tmp_path / "bad.pt")
    assert "not a fairseq checkpoint" in cli(
        "export", tmp_path / "bad.pt", "--out", tmp_path, fails=True
    )

    folder = shutil.copytree(model_folder, tmp_path / "model")
    settings = json.loads((folder / "config.json").read_text())["settings"]
    evaluated_by_fairseq = {"encoder_xformers_att_config": f"open({str(trace)!r}, 'w')"}
    edit_config(folder, settings=settings | evaluated_by_fairseq)
    read_folder(folder)
    assert not trace.exists()
