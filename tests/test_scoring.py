import json
import re

import pytest
import sacrebleu
from helpers import SHARED, needs_shared

from fairseq_splitrephrase.corpora.websplit import read_websplit
from fairseq_splitrephrase.corpora.wikisplit import read_wikisplit
from fairseq_splitrephrase.metrics.sari import sentence_sari
from fairseq_splitrephrase.metrics.splitting import score_splits, sentence_bleu, split_in_half

SOURCES = ["Ada sings well and Bo plays drums .", "Cy left early and Di stayed late ."]
OUTPUTS = ["Ada sings well . [SEP] Bo plays drums .", "Di stayed late . [SEP] Cy left early ."]
REFERENCES = f"Ada sings .\t{OUTPUTS[0]}\nCy left early . [SEP] Di stayed late .\n"
GENERATED = [
    "2026-01-01 | INFO | fairseq_cli.generate | loading model",
    f"S-1\t{SOURCES[1]}",
    "H-1\t-0.1\t▁Di",
    f"D-1\t-0.1\t{OUTPUTS[1]}",
    "D-1\t-0.9\tthe second best",
    f"S-0\t{SOURCES[0].replace('Bo', '<unk>')}",
    f"D-0\t-0.2\t{OUTPUTS[0]}",
    "Generate test with beam=5: BLEU4 = 1.0",
]


@pytest.fixture
def score(cli, tmp_path):
    def call(lines, references=REFERENCES, save=lambda text: text, **options):
        files = {"hyp": "\n".join(lines) + "\n", "src": "\n".join(SOURCES), "ref": references}
        for name, text in files.items():
            (tmp_path / name).write_bytes(save(text).encode())
        arguments = ["--source", tmp_path / "src", "--references", tmp_path / "ref", "--json"]
        return cli("score", tmp_path / "hyp", *arguments, **options)

    return call


@pytest.mark.parametrize(
    ("hypothesis", "references", "expected"),
    [
        (["a b c d"], [["a b", "c d"]], 100),
        (["a b c d e"], [["a b c d x"]], 100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25),
        (["a b c"], [["a b c"]], 0),  # no 4-gram, and no effective order
        (["A b c d"], [["a b c d"]], 0),
        (["a b c d e"], [["a b c d"], ["a b c d e f"]], 100),  # the shorter length on a tie
        ([], [["a b c d"]], 0),
    ],
)
def test_sentence_bleu(hypothesis, references, expected):
    assert sentence_bleu(hypothesis, references).score == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hypothesis", "references", "expected"),
    [("a C", ["a c"], 100), ("a b", ["a c"], 100 * (2 / 3 + 6) / 12), ("a b", ["a b"], 100)],
)
def test_sari(hypothesis, references, expected):
    assert sentence_sari("a b", hypothesis, references) == pytest.approx(expected)


def test_the_command_gives_every_metric(score):
    scores = json.loads(score(OUTPUTS))
    plain = [output.replace(" [SEP]", "") for output in OUTPUTS]
    references = [[plain[0], "Cy left early . Di stayed late ."], ["Ada sings .", None]]
    pooled = sacrebleu.corpus_bleu(plain, references, tokenize="none", smooth_method="none")
    assert scores["corpus_bleu"] == pytest.approx(pooled.score)
    assert (scores["exact"], scores["exact_any_order"], scores["split_rate"]) == (50, 100, 100)
    assert (scores["sentences_per_input"], scores["tokens_per_sentence"]) == (2, 4)


def test_generate_output_and_windows_files_score_as_plain_ones(score):
    assert score(GENERATED) == score(OUTPUTS)
    assert score(OUTPUTS, save=lambda t: "\ufeff" + t.replace("\n", "\r\n") + "\r\n") == score(
        OUTPUTS
    )


def test_blank_rows_quotes_and_the_form_of_accents_change_no_score(score):
    clean = score(OUTPUTS)
    assert score(OUTPUTS, save=lambda text: text.replace("\n", "\n \n")) == clean
    assert score(OUTPUTS, references="\n" + REFERENCES) == clean
    assert score(OUTPUTS, references=re.sub(r"[^\t\n]+", r'"\g<0>"', REFERENCES)) == clean
    decomposed = REFERENCES.replace("Ada", "Ade\u0308")
    assert score(OUTPUTS, decomposed, lambda text: text.replace("Ada", "Adë")) == clean


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (OUTPUTS[:1], "1 outputs for 2"),
        (OUTPUTS * 2, "4 outputs for 2"),
        (GENERATED[:5], "the first is id 0"),
        (GENERATED * 2, "id 1 comes twice"),
        ([*GENERATED, "D-2\t0\tx"], "only 2 lines"),
        ([f"S-0\t{SOURCES[1]}"], "line 1: S-0 is not that line"),
        (["S-0\t▁Ada ▁sings"], "still in subwords"),
    ],
)
def test_outputs_that_are_missing_or_out_of_step_are_refused(score, lines, cause):
    assert cause in score(lines, fails=True)


def test_references_out_of_step_are_refused(score):
    assert "has 2 lines, but" in score(OUTPUTS, references="one\n", fails=True)
    assert "look like CSV" in score(OUTPUTS, references='A b.,"C, d."\nE f.,\n', fails=True)
    assert "line 1: blank" in score(OUTPUTS, references="\none\n", fails=True)


@needs_shared
@pytest.mark.parametrize(
    ("read", "path", "echo", "half"),
    [
        (
            read_wikisplit,
            "wikisplit/test.tsv.gz",
            (71.83, 73.22, 0.06, 33.57),
            (69.52, 71.63, 0.16, 17.29),
        ),
        (
            read_websplit,
            "websplit-rebuilt/benchmark-v1.0.tar.gz",
            (56.30, 58.87, 0.22, 20.52),
            (52.77, 55.65, 0.00, 10.76),
        ),
    ],
)
def test_an_independent_scorers_figures_are_reproduced(read, path, echo, half):
    examples = [example for example in read([SHARED / "data" / path]) if example.split == "test"]
    sources = [example.source for example in examples]
    for system, expected in ((lambda source: [source], echo), (split_in_half, half)):
        s = score_splits(sources, list(map(system, sources)), [e.references for e in examples])
        found = (s.sentence_bleu, s.corpus_bleu, s.exact, s.tokens_per_sentence)
        assert found == pytest.approx(expected, abs=0.05)
