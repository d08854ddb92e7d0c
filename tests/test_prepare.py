import gzip
import http.server
import json
import threading
import zipfile
from functools import partial

import corpus_files
import pytest
from corpus_files import WIKISPLIT, write_webnlg, write_websplit
from helpers import lines_of, run
from hypothesis import given
from hypothesis import strategies as st

from fairseq_splitrephrase.text.subwords import FAIRSEQ_SPECIALS, load_subwords

CLEAN = (
    '"Stop," she said, and left.\t"Stop," she said. [SEP] She left.\n'
    "Zoë ran and Bo hid.\tZoë ran. [SEP] Bo hid.\n"
)
ROWS = [row.split("\t") for row in CLEAN.splitlines()]


def decoded(folder, name):
    return list(map(load_subwords(folder).decode_line, lines_of(folder / name)))


@pytest.fixture
def wikisplit(tmp_path):
    folder = tmp_path / "wikisplit"
    folder.mkdir()
    with zipfile.ZipFile(folder / "train.tsv.zip", "w") as archive:
        archive.writestr("train.tsv", WIKISPLIT["train"])
        archive.writestr("__MACOSX/._train.tsv", "\0")
    (folder / "validation.tsv.gz").write_bytes(gzip.compress(WIKISPLIT["validation"].encode()))
    (folder / "test.tsv").write_text(WIKISPLIT["test"])
    return folder


def test_wikisplit_is_read_zipped_gzipped_and_plain(cli, wikisplit, tmp_path):
    report = cli("prepare", "wikisplit", wikisplit, "--out", tmp_path, "--valid-size", 1)
    assert "train: 3 inputs, 3 rows" in report and report.count(" 0.0000% unknown") == 3
    assert decoded(tmp_path, "train.simple")[1] == '" Low Tide " is a song . [SEP] Ada wrote it .'
    assert lines_of(tmp_path / "valid.source") == ["Bo paints and Cy sings ."]
    assert lines_of(tmp_path / "test.references") == ["Flo hums . [SEP] Gus naps ."]


def test_unfaithful_pairs_can_be_dropped_and_the_rest_detokenised(cli, wikisplit, tmp_path):
    options = ["--valid-size", 1, "--max-changed-words", 2, "--detokenise"]
    cli("prepare", "wikisplit", wikisplit, "--out", tmp_path, *options)
    assert decoded(tmp_path, "train.simple") == [
        "Oddby is small. [SEP] It has a pier.",
        '"Low Tide" is a song. [SEP] Ada wrote it.',
    ]


def test_websplit_has_distinct_references_and_one_test_line_per_text(cli, tmp_path):
    archive, out = write_websplit(tmp_path), tmp_path / "out"
    assert "train: 1 inputs, 2 rows" in cli("prepare", "websplit", archive, "--out", out)
    assert "train: 1 inputs, 1 rows" in cli(
        "prepare", "websplit", archive, "--out", out, "--max-references", 1
    )
    assert lines_of(out / "test.references") == [
        "Bo Lind is a baker . [SEP] Bo Lind lives in Callow .\t"
        "Bo Lind bakes . [SEP] Bo Lind lives in Callow ."
    ]
    refusal = cli("prepare", "websplit", archive, "--out", out, "--valid-size", 1, fails=True)
    assert "would train on WebSplit's validation" in refusal


def spreadsheet_quoted(cell):
    return '"' + cell.replace('"', '""') + '"'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", CLEAN),
        ("a.tsv", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.tsv", "\n" + CLEAN.replace("\n", "\r\t\r")),
        ("a.tsv", "Complex sentence\tSimple sentences\n" + CLEAN),
        ("a.tsv", "id\ttarget\tsource\n" + "".join(f"1\t{t}\t{s}\n" for s, t in ROWS)),
        ("a.tsv", "".join("\t".join(map(spreadsheet_quoted, row)) + "\n" for row in ROWS)),
        ("a.tsv", "Our pairs, May\n\nsource\ttarget\n" + CLEAN),
        ("a.tsv", CLEAN.replace("ë", "e\u0308")),
        *(
            (
                "a.csv",
                f"Title\nsource{mark}target\n"
                + "".join(mark.join(map(spreadsheet_quoted, row)) + "\r\n" for row in ROWS),
            )
            for mark in ",;"
        ),
        ("a.tsv", CLEAN.replace(" [SEP]", "")),
        ("a.tsv", CLEAN.replace(" [SEP] ", "<::::>")),
        ("a.jsonl", "\n\n".join(json.dumps({"source": s, "target": t}) for s, t in ROWS)),
        (
            "a.jsonl",
            "\n".join(json.dumps({"complex": s, "simple": t.split("[SEP]")}) for s, t in ROWS),
        ),
    ],
)
def test_pairs_are_the_same_however_they_are_saved(cli, tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    cli("prepare", "pairs", tmp_path / name, "--out", tmp_path)
    sides = [decoded(tmp_path, f"train.{side}") for side in ("complex", "simple")]
    assert list(map(list, zip(*sides, strict=True))) == ROWS


@pytest.mark.parametrize(
    ("corpus", "name", "content", "cause"),
    [
        ("pairs", "a.tsv", b"", "nothing to prepare"),
        ("pairs", "a.tsv", b"My pairs\n" + CLEAN.encode(), "a.tsv, line 1: expected 2 columns"),
        ("pairs", "a.tsv", b"before\tafter\n" + CLEAN.encode(), "line 1: if this is a header"),
        ("pairs", "a.tsv", b"a b\tc d\te f\n", "line 1: expected 2 columns"),
        ("pairs", "a.tsv", CLEAN.encode("cp1252"), "a.tsv, line 2: not UTF-8"),
        ("pairs", "a.tsv", b"\tno source\n", "line 1: the source or the target is empty"),
        ("pairs", "a.csv", b'source,target\na b,"c d\ne f,g h\n', "a.csv, line 3: not CSV"),
        ("pairs", "a.jsonl", b'\n{"source": "a"', "a.jsonl, line 2: not JSON"),
        ("pairs", "a.jsonl", b'{"source": "a", "target": 3}', "empty or not text"),
        ("pairs", "a.jsonl", b'{"source": "\\ud83d", "target": "a"}', "line 1: a NUL or a broken"),
        ("pairs", "a.tsv.gz", gzip.compress(CLEAN.encode())[:30], "damaged or cut short"),
        ("pairs", "test.tsv", CLEAN.encode(), "no training rows"),
        ("wikisplit", "a.tsv", CLEAN.encode(), "line 1: expected `complex<TAB>"),
        ("websplit", "a.tar.gz", b"not an archive", "damaged"),
        ("desse", "a.complex", b"One line.\n", "has a line 1"),
        ("rnnlg", "a.json", b"[]", "pass their folder as --subwords"),
    ],
)
def test_mistakes_are_named_and_leave_nothing_behind(cli, tmp_path, corpus, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in cli("prepare", corpus, tmp_path / name, "--out", tmp_path / "out", fails=True)
    assert not (tmp_path / "out").exists()


def test_a_sentence_that_lists_column_names_is_no_header(cli, tmp_path):
    (tmp_path / "a.tsv").write_text(
        "Oars are red, long, short, or thin.\tOars vary. A lot.\n" + CLEAN
    )
    assert "3 inputs" in cli("prepare", "pairs", tmp_path / "a.tsv", "--out", tmp_path)


def test_a_second_run_replaces_its_own_files_and_no_others(cli, wikisplit, tmp_path):
    out = tmp_path / "out"
    cli("prepare", "wikisplit", wikisplit, "--out", out)
    (out / "notes.txt").write_text("mine")
    cli(
        "prepare",
        "wikisplit",
        wikisplit / "train.tsv.zip",
        "--out",
        out,
        "--subwords",
        "subword-nmt",
    )
    assert sorted(path.name for path in out.iterdir()) == [
        *("bpe.codes", "dict.txt", "notes.txt", "prepared.json", "train.complex", "train.simple")
    ]


def test_a_reused_model_keeps_its_dictionary_and_counts_unknowns(cli, wikisplit, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    cli("prepare", "wikisplit", wikisplit, "--out", first, "--subwords", "subword-nmt")
    (tmp_path / "a.tsv").write_text("a 林\ta [SEP] a b a a a a\n")
    report = cli("prepare", "pairs", tmp_path / "a.tsv", "--out", second, "--subwords", first)
    assert "10 tokens, 10.0000% unknown" in report
    assert (first / "dict.txt").read_bytes() == (second / "dict.txt").read_bytes()


@pytest.fixture(scope="module", params=["sentencepiece", "subword-nmt", "bart"])
def subwords(request, tmp_path_factory):
    if request.param == "bart":
        return load_subwords(request.getfixturevalue("small_bart").data)
    folder = tmp_path_factory.mktemp("subwords")
    (folder / "a.tsv").write_text("a [SEP] </s> <unk> b@@ c\t</s> <unk> b@@ [SEP] c\n" * 5)
    run(f"split-rephrase prepare pairs {folder}/a.tsv --out {folder} --subwords {request.param}")
    return load_subwords(folder)


awkward = st.sampled_from(["[SEP]", "</s>", "<unk>", "b@@", "x²", "北京", "madeupword0000"])
ordinary = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=6)


@given(words=st.lists(awkward | ordinary, min_size=1, max_size=6))
def test_any_text_survives_subwords_and_never_becomes_a_special_symbol(subwords, words):
    sentence = " ".join(words)
    assert not {subwords.separator, *FAIRSEQ_SPECIALS} & set(subwords.encode(sentence))
    assert subwords.decode_sentences(subwords.encode_sentences([sentence] * 2)) == [sentence] * 2


def test_recipes_download_prepare_and_binarise(tmp_path, wikisplit):
    (wikisplit / "tune.tsv").write_text(WIKISPLIT["train"])
    (wikisplit / "validation.tsv").write_text(WIKISPLIT["validation"])
    write_websplit(wikisplit)
    write_webnlg(wikisplit / "webnlg-dataset-master.tar.gz")
    for domain in ("hotel", "restaurant", "laptop", "tv"):
        (wikisplit / domain).mkdir()
        for split in ("train", "valid", "test"):
            (wikisplit / domain / f"{split}.json").write_text(corpus_files.RNNLG)
    for split in ("train", "valid"):
        (wikisplit / f"{split}.complex").write_text("I ran and I hid.\n")
        (wikisplit / f"{split}.simple").write_text("I ran. I hid.\n")

    handler = partial(http.server.SimpleHTTPRequestHandler, directory=wikisplit)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        corpora = ["wikisplit", "websplit", "desse", "webnlg", "rnnlg"]
        variables = {f"{name.upper()}_URL": url for name in corpora}
        variables |= {name.upper(): "" for name in corpora}
        variables |= {"DOWNLOADS": tmp_path / "downloads", "no_proxy": "127.0.0.1"}
        for name in corpora:
            reuse = "" if name == "wikisplit" else f"--subwords {tmp_path}/out/wikisplit"
            run(f"preprocess/{name}.sh {tmp_path}/out/{name} {reuse}", **variables)
            assert len(list(tmp_path.glob(f"out/{name}/train.*.bin"))) == 2
        missing = variables | {"WEBSPLIT_URL": f"{url}/gone", "DOWNLOADS": tmp_path / "none"}
        run(f"preprocess/websplit.sh {tmp_path}/failed", fails=True, **missing)
        assert not list(tmp_path.glob("none/*.gz"))
        server.shutdown()
    assert decoded(tmp_path / "out/desse", "train.simple") == ["I ran. [SEP] I hid."]
