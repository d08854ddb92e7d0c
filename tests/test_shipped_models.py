"""The models in the package. They need their base models, from the cache or from Hugging Face."""

import pytest
from helpers import ROOT, run

from fairseq_splitrephrase import InputError, Simplifier, Splitter
from fairseq_splitrephrase.inference.deletion import folders as deletion
from fairseq_splitrephrase.inference.folder_files import SHIPPED, named_folder
from fairseq_splitrephrase.inference.folders import SHIPPED_MODELS
from fairseq_splitrephrase.text.hub import BART_BASE, pretrained_file


def require(model):
    try:
        pretrained_file(model, "model.safetensors")
    except InputError:
        pytest.skip(f"needs {model}")


@pytest.fixture(scope="module")
def bart():
    require(BART_BASE)


@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_a_model_is_small_and_has_a_card(name):
    assert sum(path.stat().st_size for path in (SHIPPED / name).iterdir()) <= 12_000_000
    assert (SHIPPED / name / "README.md").is_file()


def test_the_deletion_models_are_small_together_and_have_cards():
    assert sum(path.stat().st_size for path in (SHIPPED / "deletion").glob("*/*")) <= 15_000_000
    assert all((folder / "README.md").is_file() for folder in deletion.SHIPPED_MODELS.values())


@pytest.mark.parametrize(
    ("name", "encoder", "lead_role"),
    [
        (None, "sentence-transformers/all-MiniLM-L6-v2", None),
        ("news", "google-bert/bert-base-uncased", "Main Event"),
    ],
)
def test_a_deletion_model_keeps_the_lead_and_drops_the_aside(
    model_folder, name, encoder, lead_role
):
    require(encoder)
    article = (ROOT / "examples/article.md").read_text("utf-8")
    result = Simplifier.load(name, split_model=model_folder).simplify(article)
    assert result.records[0].delete_probability < 0.2 and result.records[0].role == lead_role
    assert result.text.startswith("# Oddby's footbridge") and "grumbled" not in result.text


def test_a_users_own_model_folder_hides_a_name_but_never_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "general").mkdir()
    assert named_folder("general", SHIPPED_MODELS) == SHIPPED / "general"
    (tmp_path / "general/config.json").touch()
    assert named_folder("general", SHIPPED_MODELS).resolve() == tmp_path / "general"
    assert named_folder(None, SHIPPED_MODELS) == SHIPPED / "general"


def test_the_readme_shows_what_the_command_writes(bart):
    notice = (ROOT / "examples/notice.txt").read_text("utf-8")
    output = run("split-rephrase split examples/notice.txt")
    readme = " ".join((ROOT / "README.md").read_text("utf-8").replace("\n> ", " ").split())
    assert output.stdout.count(".") > notice.count(".") and not output.stderr
    assert " ".join(notice.split()) in readme and " ".join(output.stdout.split()) in readme


def test_websplit_writes_a_sentence_for_each_fact(bart):
    source = "Ada Fenn , who was born in Oddby , worked as a test pilot ."
    (record,) = Splitter.load("websplit").split(source, lines=True).records
    assert [sentence.startswith("Ada Fenn ") for sentence in record.sentences] == [True, True]
    assert {("Oddby" in s, "pilot" in s) for s in record.sentences} == {
        (True, False),
        (False, True),
    }


def test_with_no_network_and_no_cache_one_message_says_what_to_do(tmp_path):
    result = run(
        "split-rephrase split", stdin="Hi.", fails=True, HF_HUB_OFFLINE=1, HF_HUB_CACHE=tmp_path
    )
    (message,) = result.stderr.splitlines()
    assert f"hf download {BART_BASE}" in message and not result.stdout
