"""`prepare` on corpora of documents. The fixtures have each corpus's layout, not its text."""

import csv
import http.server
import json
import math
import shutil
import threading
import zipfile
from collections import Counter

import pytest
from helpers import SHARED, needs_shared, run
from hypothesis import given
from hypothesis import strategies as st

from fairseq_splitrephrase.corpora.deletion.alignment import label_by_alignment
from fairseq_splitrephrase.corpora.deletion.records import Document, DocumentPair

FIRST, ASIDE, LAST = (
    "The ferry to Oddby stopped running on Monday.",
    "Critics had long questioned its accounts.",
    "A bus will carry its passengers until June.",
)
ORIGINAL, SIMPLE = f"{FIRST} {ASIDE}\n\n{LAST}\n", "The ferry stopped. A bus will carry people.\n"
LABELLED = {"paragraphs": [[FIRST, ASIDE], [LAST]], "deleted": [False, True, False]}
NEWSELA_TABLE = """slug,language,title,grade_level,version,filename
ferry,en,"Ferry stops, for now",12.0,0,ferry.en.0.txt
ferry,en,Ferry stops,7.0,1,ferry.en.1.txt
ferry,en,No ferry,3.0,2,ferry.en.2.txt
ferry,es,Sin ferri,3.0,2,ferry.es.2.txt
mill,en,Too hard at every level,12.0,0,mill.en.0.txt
mill,en,Too hard at every level,8.0,1,mill.en.1.txt
"""
NEWSELA = {
    "articles_metadata.csv": NEWSELA_TABLE,
    "articles/ferry.en.0.txt": ORIGINAL.replace("\n\n", "\n\n## What Next\n\n"),
    "articles/ferry.en.1.txt": ORIGINAL,
    "articles/ferry.en.2.txt": SIMPLE,
}
SWIPE_PAGE = {
    "r_page": "Ferry",
    "r_content": ORIGINAL,
    "edits": [
        {"type": "equal", "text": FIRST},
        {"type": "insert", "insert": "Sad."},
        {"type": "delete", "delete": ASIDE},
        {"type": "delete", "delete": LAST},
    ],
    "annotations": [
        {"opis": [2], "category": "semantic_deletion"},
        {"opis": [3], "category": "discourse_reordering"},
    ],
}
WIKI_AUTO = f"""title,pair_id,sent_id,complex,label
Ferry,7,1,{ASIDE},delete
Ferry,7,0,{FIRST},ssplit
Ferry,7,2,"{LAST}",ignore
"""


@pytest.fixture
def prepare(cli, tmp_path):
    def call(corpus, files, *options, inputs=(".",), fails=False, save=str.encode):
        for name, text in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(save(text))
        paths, out = [tmp_path / "in" / name for name in inputs], tmp_path / "out"
        printed = cli("prepare", corpus, *paths, "--out", out, *options, fails=fails)
        subsets = {
            path.stem: [json.loads(line) for line in path.read_text().splitlines()]
            for path in out.glob("*.jsonl")
        }
        return printed, subsets

    return call


def as_on_windows(text):
    return ("\n" + text + "\n").replace("\n", "\r\n").encode("utf-8-sig")


@pytest.mark.parametrize("save", [str.encode, as_on_windows])
@pytest.mark.parametrize(
    ("corpus", "files", "inputs", "labels"),
    [
        ("newsela", NEWSELA, ".", "automatic"),
        ("onestopenglish", {"A/F-adv.txt": ORIGINAL, "E/F-ele.txt": SIMPLE}, ".", "automatic"),
        ("documents", {"a/f.md": "# Title\n" + ORIGINAL, "b/f.md": SIMPLE}, "a b", "automatic"),
        ("documents", {"a.txt": ORIGINAL, "b.txt": SIMPLE}, "a.txt b.txt", "automatic"),
        (
            "documents",
            {"a.jsonl": json.dumps({"original": ORIGINAL, "simple": SIMPLE})},
            "a.jsonl",
            "automatic",
        ),
        ("swipe", {"swipe_train.json": json.dumps([SWIPE_PAGE])}, ".", "derived"),
    ],
)
def test_each_layout_gives_the_same_document(prepare, corpus, files, inputs, labels, save):
    printed, subsets = prepare(corpus, files, inputs=inputs.split(), save=save)
    (document,) = subsets["train"]
    assert {key: document[key] for key in LABELLED} == LABELLED
    assert "3 sentences, 33.3% deleted" in printed and f"labels: {labels}" in printed


def with_semicolons(table):
    rows = csv.reader(table.splitlines())
    return "".join(";".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "table", [WIKI_AUTO, "Exported rows\n\n" + WIKI_AUTO + ",,,,\n", with_semicolons(WIKI_AUTO)]
)
def test_wiki_auto_is_put_in_order(prepare, table):
    (document,) = prepare("wiki-auto", {"wikiauto_sents_valid.csv": table})[1]["valid"]
    assert document["paragraphs"] == [[FIRST, ASIDE, LAST]]
    assert document["deleted"] == LABELLED["deleted"]


def test_newsdiscourse_skips_speech_junk_and_validation_articles_seen_in_training(
    prepare, tmp_path
):
    text = f"URL none\n\nH Ferry stops\n\nS1 {FIRST}\nS2 {ASIDE}\n\nS3 {LAST}\n"
    roles = "T1\tMain 1 3\tS1\nE1\tMain:T1\nT2\tDistant_Evaluation 5 7\tS2\nT3\tSpeech 5 7\tS2\n"
    (tmp_path / "in").mkdir()
    for name, folder in (("train", "train 2/Crime"), ("validation", "validation")):
        with zipfile.ZipFile(tmp_path / f"in/{name}.zip", "w") as archive:
            archive.writestr(f"{folder}/a.txt", text)
            archive.writestr(f"{folder}/a.ann", roles)
            archive.writestr(f"__MACOSX/{folder}/._a.txt", b"\0\5")
            archive.writestr(f"{folder}/b.txt", f"S1 In {name} alone.")
            archive.writestr(f"{folder}/b.ann", "T1\tNA 1 3\tS1\n")
    subsets = prepare("newsdiscourse", {})[1]
    assert {name: len(subset) for name, subset in subsets.items()} == {"train": 2, "valid": 1}
    assert subsets["train"][0]["roles"] == ["Main Event", "Evaluation", "Other"]
    assert subsets["train"][0]["headline"] == "Ferry stops"


def test_folds_and_validation_never_part_an_article(prepare):
    pairs = [{"original": f"Mill {n // 2} shut.", "simple": f"It shut {n}."} for n in range(12)]
    files = {"a.jsonl": "\n".join(map(json.dumps, pairs))}
    for option, sizes in (("--folds", [4, 4, 4]), ("--valid-size", [6, 6])):
        subsets = prepare("documents", files, option, 3, inputs=["a.jsonl"])[1].values()
        assert list(map(len, subsets)) == sizes
        assert sum(len({str(each["paragraphs"]) for each in subset}) for subset in subsets) == 6


@pytest.mark.parametrize(
    ("corpus", "files", "inputs", "cause"),
    [
        ("newsela", {**NEWSELA, "articles_metadata.csv": "a,b\n"}, ".", "no header with slug"),
        ("newsela", dict(list(NEWSELA.items())[:2]), ".", "ferry.en.2.txt, which is missing"),
        ("onestopenglish", {"F-adv.txt": ORIGINAL}, ".", "needs both"),
        (
            "documents",
            {"a/f.txt": "Hi.", "a/g.txt": "Hi.", "b/f.txt": "Hi."},
            "a b",
            "has no g.txt",
        ),
        ("documents", {"a.txt": ORIGINAL, "b.txt": "\n"}, "a.txt b.txt", "has no sentences"),
        ("documents", {"a.jsonl": '\n{"original": "Hi."}'}, "a.jsonl", "a.jsonl, line 2"),
        ("swipe", {"swipe_val.json": json.dumps([SWIPE_PAGE | {"edits": []}])}, ".", "page 1"),
        ("wiki-auto", {"sents.csv": WIKI_AUTO.replace("ssplit", "cut")}, ".", "sents.csv, line 3"),
        ("newsdiscourse", {"a.txt": "S1 Hi.", "a.ann": "T1\tLead 0 2\tS1"}, ".", "a.ann, line 1"),
    ],
)
def test_mistakes_are_named(prepare, corpus, files, inputs, cause):
    message, subsets = prepare(corpus, files, inputs=inputs.split(), fails=True)
    assert cause in message and not subsets


SENTENCES = st.lists(st.text("abAB", min_size=3, max_size=12), min_size=1, max_size=5)


@given(SENTENCES, SENTENCES)
def test_alignment_equals_the_formula_worked_by_hand(originals, simples):
    texts = originals + simples
    counts = [Counter(text[i : i + 3] for i in range(len(text) - 2)) for text in texts]
    df = Counter(trigram for count in counts for trigram in count)
    vectors = [
        {t: (1 + math.log(n)) * math.log(1 + len(texts) / df[t]) for t, n in count.items()}
        for count in counts
    ]
    (labelled,) = label_by_alignment([DocumentPair(Document("a", [originals]), [simples])])
    closest = []
    for simple in vectors[len(originals) :]:
        scores = [
            sum(weight * simple.get(t, 0) for t, weight in each.items())
            / math.hypot(*each.values())
            for each in vectors[: len(originals)]
        ]
        closest.append({i for i, score in enumerate(scores) if score > max(scores) - 1e-9})
    kept = {index for index, deleted in enumerate(labelled.deleted) if not deleted}
    assert all(kept & choices for choices in closest) and kept <= set().union(*closest)


@needs_shared
def test_alignment_agrees_with_the_labels_derived_from_swipes_edits():
    from fairseq_splitrephrase.corpora.deletion.records import paragraphs_of
    from fairseq_splitrephrase.corpora.deletion.swipe import read_swipe

    path = SHARED / "data/swipe/swipe_test_id.json"
    simples = [paragraphs_of(p["s_content"].split("\n")) for p in json.loads(path.read_bytes())]
    documents = list(read_swipe([path]))
    aligned = label_by_alignment(map(DocumentPair, documents, simples))
    pairs = Counter(
        pair
        for one, other in zip(documents, aligned, strict=True)
        for pair in zip(one.deleted, other.deleted, strict=True)
    )
    f1 = 200 * pairs[1, 1] / (2 * pairs[1, 1] + pairs[0, 1] + pairs[1, 0])
    assert f1 == pytest.approx(92.4, abs=0.5)  # measured with another sentence splitter


def test_recipes_download_and_prepare(tmp_path):
    commit = "37f8db3945cd2f3cc0caafe45674147b224349be"
    texts = tmp_path / f"OneStopEnglishCorpus-{commit}/Texts-SeparatedByReadingLevel"
    texts.mkdir(parents=True)
    (texts / "F-adv.txt").write_text(ORIGINAL)
    (texts / "F-ele.txt").write_text(SIMPLE)
    shutil.make_archive(tmp_path / commit, "gztar", tmp_path, texts.parent.name)
    (tmp_path / "wikiauto_sents_valid.csv").write_text(WIKI_AUTO)
    for name in ("swipe_val.json", "swipe_test_id.json"):
        (tmp_path / name).write_text(json.dumps([SWIPE_PAGE]))
    for name in ("train", "validation", "test"):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(f"{name}/a.txt", f"S1 {name}.\nS2 {ASIDE}\nS3 {LAST}")
            archive.writestr(f"{name}/a.ann", "T1\tMain 0 2\tS1")

    class ByFileName(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(tmp_path / path.rpartition("/")[2])

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), ByFileName) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        variables = {"GITHUB_URL": url, "ONESTOPENGLISH_URL": url, "no_proxy": "127.0.0.1"}
        for name in ("onestopenglish", "swipe", "wiki-auto", "newsdiscourse"):
            variables |= {name.upper().replace("-", "_"): "", "DOWNLOADS": tmp_path / "downloads"}
            printed = run(f"preprocess/{name}.sh {tmp_path}/out", **variables).stdout
            assert "1 documents, 3 sentences" in printed
        server.shutdown()
