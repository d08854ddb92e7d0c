"""Files that released versions wrote must keep their meaning. Never write those in stored/ again:
a new format adds files of its own."""

import json
import shutil

import pytest
import torch
from helpers import ROOT, logged, run, toy_batch

from fairseq_splitrephrase.corpora.deletion.prepared import read_documents
from fairseq_splitrephrase.inference.checkpoints import load_checkpoint
from fairseq_splitrephrase.inference.deletion.folders import read_deleter
from fairseq_splitrephrase.inference.deletion.predictor import Predictor
from fairseq_splitrephrase.inference.deletion.scores import deletion_probabilities
from fairseq_splitrephrase.inference.folders import read_folder
from fairseq_splitrephrase.models.deletion.deleter import Deleter
from fairseq_splitrephrase.models.deletion.saved import load_model

RECORDED = json.loads((ROOT / "tests/stored/outputs.json").read_text())


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """The files name each other by relative paths."""
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/stored", tmp_path / "stored"))
    return tmp_path / "stored"


def first_log_probs(model):
    output = model(**toy_batch([[10, 11, 12]], [[12, 13]])["net_input"])
    return model.get_normalized_probs(output, log_probs=True)[0, -1, 8:14].tolist()


@pytest.mark.parametrize("name", ["transformer", "transformer-conda", "lstm"])
def test_a_splitters_checkpoint(stored, name):
    model = load_checkpoint(stored / f"{name}.pt").model
    assert first_log_probs(model) == pytest.approx(RECORDED[name], abs=1e-4)


def test_a_splitters_folder():
    folder = read_folder("splitter")
    assert first_log_probs(folder.model) == pytest.approx(RECORDED["transformer"], abs=1e-4)
    assert folder.subwords.encode("The ferry moved.") == RECORDED["pieces"]


def test_training_goes_on_from_a_checkpoint_and_its_prepared_folder(stored):
    result = run(
        f"fairseq-train {stored}/pairs --user-dir fairseq_splitrephrase --task split_rephrase "
        "--criterion split_rephrase_pit --arch copy_lstm --encoder-embed-dim 8 "
        "--encoder-hidden-size 8 --optimizer adam --lr 1e-2 --batch-size 2 --max-update 4 --cpu "
        f"--restore-file {stored}/lstm.pt --no-save --num-workers 0 --log-format json"
    )
    assert [record["valid_num_updates"] for record in logged(result, "valid")] == ["4"]


def test_a_deletion_models_checkpoint_with_its_profiler_and_documents(stored):
    found = deletion_probabilities(
        load_model(Deleter, stored / "deleter.pt"), [stored / "documents/valid.jsonl"]
    )
    assert found.tolist() == pytest.approx(RECORDED["deletion"], abs=1e-4)


def test_a_deletion_models_folder(stored):
    (document,) = read_documents(stored / "documents/valid.jsonl", "deleted")
    predictor = Predictor(*read_deleter("deleter"), torch.device("cpu"))
    probabilities, roles = zip(*predictor.predict(document), strict=True)
    assert probabilities == pytest.approx(RECORDED["deletion"], abs=1e-4)
    assert list(roles) == RECORDED["roles"] and document.deleted == [False, True, False]
