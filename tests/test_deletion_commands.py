"""From a corpus to `simplify`, through the real commands, on articles with learnable labels."""

import json
import random
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from helpers import PLUGIN, logged, run

from fairseq_splitrephrase import InputError, Simplifier
from fairseq_splitrephrase.cli.main import main

# Opinions are deleted.
KINDS = {
    "Main": "The {} stopped on Monday.",
    "Distant_Evaluation": "Critics had long questioned the {}.",
    "Distant_Expectations_Consequences": "A bus will replace the {} in June.",
}
EVENT, OPINION, PLAN = (pattern.format("ferry") for pattern in KINDS.values())
OPTIONS = (
    f"{PLUGIN} --optimizer adam --lr 2e-2 --batch-size 4 --max-epoch 8 --dropout 0.1 --cpu "
    "--sentence-units 8 --num-workers 0 --log-format json --no-epoch-checkpoints"
)


def write_corpora(root):
    rng = random.Random(0)
    for split, size in (("train", 60), ("valid", 9), ("test", 13)):
        (root / "news" / split).mkdir(parents=True)
        pairs = []
        for number in range(size):
            kinds = rng.sample([*KINDS, *rng.choices(list(KINDS), k=2)], 5)
            things = rng.sample(["ferry", "mill", "school", "bridge", "harbour"], 5)
            texts = [KINDS[kind].format(thing) for kind, thing in zip(kinds, things, strict=True)]
            name = root / "news" / split / str(number)
            name.with_suffix(".txt").write_text("\n".join(f"S{n} {t}" for n, t in enumerate(texts)))
            name.with_suffix(".ann").write_text(
                "\n".join(f"T\t{k} 0 2\tS{n}" for n, k in enumerate(kinds))
            )
            simple = " ".join(text for text in texts if "Critics" not in text)
            pairs.append(json.dumps({"original": " ".join(texts), "simple": simple}))
        (root / f"{split}.jsonl").write_text("\n".join(pairs))


@pytest.fixture(scope="module")
def chain(small_bert, tmp_path_factory):
    root = tmp_path_factory.mktemp("deletion")
    write_corpora(root)
    run(f"split-rephrase prepare newsdiscourse {root}/news --out {root}/roles")
    run(f"split-rephrase prepare documents {root}/*.jsonl --out {root}/pairs")
    options = f"{OPTIONS} --sentence-encoder {small_bert} --maximize-best-checkpoint-metric"
    profiler_log = run(
        f"fairseq-train {root}/roles {options} --task discourse_profile --arch discourse_profiler "
        "--criterion discourse_profile --word-units 8 --role-balance 0.5 "
        f"--best-checkpoint-metric macro_f1 --save-dir {root}/profiler"
    )
    train = (
        f"fairseq-train {root}/pairs {options} --task sentence_deletion --arch sentence_deleter "
        "--criterion sentence_deletion --pooling mean --cues --discourse joint "
        f"--best-checkpoint-metric auc --profiler {root}/profiler/checkpoint_last.pt"
    )
    log = run(f"{train} --save-dir {root}/deleter")
    assert main(["export", f"{root}/deleter/checkpoint_last.pt", "--out", f"{root}/model"]) == 0
    return SimpleNamespace(root=root, train=train, log=log, profiler_log=profiler_log)


@pytest.fixture(scope="module")
def simplifier(chain, model_folder):
    return Simplifier.load(chain.root / "model", split_model=model_folder)


def test_the_profiler_learns_and_validation_logs_its_macro_f1(chain, cli):
    checkpoint = chain.root / "profiler/checkpoint_last.pt"
    scores = json.loads(cli("score-documents", checkpoint, "--subset", "valid", "--json"))
    assert scores["system"]["accuracy"] > 95 > 50 > scores["commonest role"]["accuracy"]
    in_log = float(logged(chain.profiler_log, "valid")[-1]["valid_macro_f1"])
    assert in_log == pytest.approx(scores["system"]["macro_f1"], abs=0.01)


def test_the_deletion_model_learns_what_position_cannot_tell(chain, cli):
    scores = json.loads(cli("score-documents", chain.root / "deleter/checkpoint_last.pt", "--json"))
    assert scores["system"]["f1"] > 95 and scores["position"]["auc"] < 0.7
    assert (scores["delete everything"]["recall"], scores["delete everything"]["auc"]) == (100, 0.5)
    assert float(logged(chain.log, "valid")[-1]["valid_auc"]) > 0.99


def test_two_processes_pool_their_counts(chain, cli, tmp_path):
    train = chain.train.replace("fairseq-train", "examples/train_two_processes.sh")
    result = run(f"{train} --save-dir {tmp_path} --max-epoch 2")
    alone = cli("score-documents", tmp_path / "checkpoint_last.pt", "--subset", "valid", "--json")
    in_log = float(logged(result, "valid")[-1]["valid_f1"])
    assert 0 < in_log == pytest.approx(json.loads(alone)["system"]["f1"], abs=0.01)


def test_a_resumed_run_on_cached_vectors_equals_the_first(chain, tmp_path):
    import torch

    run(f"{chain.train} --save-dir {tmp_path} --max-update 20")
    resumed = run(f"{chain.train} --save-dir {tmp_path}")
    assert "computing" in chain.log.stdout + chain.log.stderr
    assert "computing" not in resumed.stdout + resumed.stderr
    saved = [torch.load(f / "checkpoint_last.pt") for f in (tmp_path, chain.root / "deleter")]
    torch.testing.assert_close(saved[0]["model"], saved[1]["model"], atol=0, rtol=0)


def test_simplify_deletes_then_splits_and_accounts_for_every_sentence(simplifier, toy):
    long = next(s for s in (toy.pairs / "test.source").read_text().splitlines() if " and " in s)
    text = f"# Ferry\n\n{EVENT} {OPINION} {PLAN}\n\n```\n{OPINION}\n```\n\n- {long}\n"
    result = simplifier.simplify(text)
    assert [record.status for record in result.records] == ["kept", "deleted", "kept", "split"]
    assert [record.role for record in result.records[:3]] == [
        "Main Event",
        "Evaluation",
        "Expectation",
    ]
    assert all(text[record.start : record.end] == record.source for record in result.records)
    pieces = " ".join(result.records[3].sentences)
    assert result.text == text.replace(f"{OPINION} ", "").replace(long, pieces)
    assert result.records[1].sentences == [] and result.records[1].delete_probability > 0.5


@pytest.mark.parametrize(
    ("count", "keep", "kept"), [(0, 0, 0), (1, 0, 1), (1000, 0.3, 300), (9, 1, 9)]
)
def test_documents_of_any_length(simplifier, count, keep, kept):
    records = simplifier.simplify(" ".join([OPINION] * count), keep=keep).records
    assert len(records) == count and sum(r.status == "kept" for r in records) == kept


def test_mistakes_are_refused(simplifier, chain, model_folder, cli, tmp_path):
    with pytest.raises(InputError, match="between 0 and 1"):
        simplifier.simplify(EVENT, keep=70)
    with pytest.raises(InputError, match="5,000,000 characters"):
        simplifier.simplify("a" * 5_000_001)
    with pytest.raises(InputError, match="holds no deletion model"):
        Simplifier.load(model_folder)
    (tmp_path / "a.txt").write_text(EVENT)
    assert "overwrite" in cli(
        "simplify", tmp_path / "a.txt", "--html", tmp_path / "a.txt", fails=True
    )
    checkpoint = chain.root / "deleter/checkpoint_last.pt"
    assert "has no subset fold0" in cli(
        "score-documents", checkpoint, "--subset", "fold0", fails=True
    )


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], {}
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert not {"src", "href", "onerror"} & dict(attributes).keys()

    def handle_data(self, data):
        if self.tags and data.strip():
            self.text.setdefault(self.tags[-1], []).append(data)


def test_the_command_says_what_went_and_its_page_keeps_text_as_text(chain, model_folder, tmp_path):
    heading, article = '# <img src="x" onerror="alert(1)">', tmp_path / "<b>.md"
    script = "The mill <script>alert(1)</script> stopped & shut."
    article.write_text(f"{heading}\n\n{EVENT} {OPINION} {PLAN}\n\n- {script}\n")
    result = run(
        f"split-rephrase simplify '{article}' --model {chain.root}/model --jsonl "
        f"--split-model {model_folder} --html {tmp_path}/page.html"
    )
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [r["source"] for r in records if r["status"] == "deleted"] == [OPINION]
    assert all(r["role"] and 0 < r["delete_probability"] <= 1 for r in records)
    assert result.stderr == f"{article}: deleted 1 of 4 sentences, and split 0\n"

    page = Page(tmp_path / "page.html")
    assert not {"script", "img", "b", "link"} & set(page.tags)
    assert page.text["del"] == ["1 deleted", OPINION] and page.text["pre"] == [heading] * 2
    assert page.text["span"].count(script) == 2 and "Evaluation" in page.text["span"]
    assert all("reading grade" in each for each in page.text["small"])
