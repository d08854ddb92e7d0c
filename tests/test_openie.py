import json

import pytest
from helpers import SHARED, needs_shared

SENTENCE = "Ada sold the mill ( a ruin ) to Bo in May ."


@pytest.fixture
def score(cli, tmp_path):
    def call(scorer, gold, triples, *options, fails=False):
        for name, rows in (("gold", gold), ("triples", triples)):
            lines = [row if "\t" in row else f"{SENTENCE}|{row}" for row in rows]
            (tmp_path / name).write_text("\n".join(lines).replace("|", "\t"), "utf-8")
        words = "openie", "score", tmp_path / "triples", "--gold", tmp_path / "gold", "--json"
        output = cli(*words, "--scorer", scorer, *options, fails=fails)
        return output if fails else json.loads(output)

    return call


@pytest.mark.parametrize(
    ("gold", "triples", "precision", "recall"),
    [
        (["sold|Ada|the mill|to Bo"], ["1|sold|Ada|the mill to Bo"], 1, 1),
        (["sold|Ada|the mill|to Bo"], ["1|sold off|Ada|the mill"], 4 / 5, 4 / 6),
        (["sold|Ada|the mill"], ["1|bought|Ada|the mill"], 0, 0),
        (["sold|Ada|the mill"], ["1|sold|Ada"], 0, 0),
        (["sold|Ada|the mill"], ["1|sold|the mill|Ada"], 1 / 4, 1 / 4),
        (["said|Ada|the mill"], ["1|said|the mill|Ada"], 1, 1),
        (["is|the mill|a ruin"], ["1|be|the mill|a ruin"], 1, 1),
        (["sold|Ada|the mill|C: Bo says"], ["1|sold|Ada|the mill"], 1, 1),
        # A gold pays one prediction, but a prediction may recall two golds.
        (["sold|Ada|it"], ["1|sold|Ada|it", "1|sold|Ada|it"], 1 / 2, 1),
        (["sold|Ada|it", "sold|Ada|Bo"], ["1|sold|Ada|it Bo"], 3 / 4, 1),
        # The best threshold drops the unsure one.
        (["sold|Ada|it"], ["0.9|sold|Ada|it", "0.1|is|Bo|May"], 1, 1),
        (["sold|Ada|it"], [], 0, 0),
    ],
)
def test_carb(score, gold, triples, precision, recall):
    scores = score("carb", gold, triples)
    assert (scores["precision"], scores["recall"]) == pytest.approx((precision, recall))


@pytest.mark.parametrize(
    ("gold", "triples", "precision", "recall"),
    [
        (["sold|sold|Ada|the mill"], ["1|bought|Ada|the mill"], 1, 1),
        (["sold|sold|Ada|the mill"], ["1|sold|Ada|a ruin"], 0, 0),  # half is not enough
        (["sold|sold|Ada|the mill"], ["1|the|the|the"], 1, 1),  # pairs are counted, not words
        (["sold|sold|Ada|it"] * 2, ["1|sold|Ada|it"], 1, 1 / 2),
        (["sold|sold|Ada|it", "Bo left .\tleft|left|Bo"], ["1|sold|Ada|it"] * 2, 1 / 2, 1 / 2),
    ],
)
def test_oie_benchmark(score, gold, triples, precision, recall):
    scores = score("oie-benchmark", gold, triples)
    assert (scores["precision"], scores["recall"]) == pytest.approx((precision, recall))


def test_triples_of_split_sentences_are_filed_once_under_their_source(score, tmp_path):
    pieces = ["Ada sold the mill to Bo in May.", "The mill (a ruin) is a ruin."]
    (tmp_path / "splits").write_text(json.dumps({"source": SENTENCE, "sentences": pieces}))
    (tmp_path / "unsplit").write_text(f"{SENTENCE}\t1\tsold\tAda\tthe mill\n" * 2)
    scores = score(
        "carb",
        ["sold|Ada|the mill", "is|The mill|a ruin"],
        [f"{piece}\t1|sold|Ada|the mill" for piece in pieces]
        + [f"{pieces[1]}\t1|is|The mill|a ruin"],
        *("--splits", tmp_path / "splits", "--baseline", tmp_path / "unsplit"),
        *("--plot", tmp_path / "curves.png"),
    )
    assert scores["f1"] == 1
    assert (scores["baseline"]["precision"], scores["baseline"]["recall"]) == (1, 0.5)
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_spreadsheet_saves_the_same_gold(score):
    gold = ["\ufeffSentence\tRelation|Subject|Object\r", f'"{SENTENCE}"\t"sold"|"Ada"|"it"||\r']
    assert score("carb", gold, ["1|sold|Ada|it"])["f1"] == 1


def test_reverb_rows_are_read_with_their_escaped_brackets(score):
    tokenised = SENTENCE.replace("(", "-LRB-").replace(")", "-RRB-")
    row = f"in.txt\t0|Ada|sold|the mill|0|1|1|2|2|4|0.750|{tokenised}|NNP VBD|Ada|sell|the mill"
    scores = score("carb", ["sold|Ada|the mill"], [row], "--format", "reverb")
    assert (scores["f1"], scores["threshold"]) == (1, 0.75)


@pytest.mark.parametrize(
    ("gold", "triples", "message"),
    [
        (["sold|Ada|it"], ["1|sold|Ada|it", "sold|Ada|it"], "triples, line 2: expected sentence"),
        (["sold|Ada|it"], ["nan|sold|Ada|it"], "the confidence is no number"),
        (["1|sold|Ada|it"], ["1|sold|Ada|it"], "gold, line 1: expected sentence, relation"),
        (["sold|Ada|it"], ["Bo left .\t1|left|Bo"], "no triple for any sentence"),
        ([], ["1|sold|Ada|it"], "has no extractions"),
    ],
)
def test_mistakes_get_a_message(score, gold, triples, message):
    assert message in score("carb", gold, triples, fails=True)


@needs_shared
def test_carb_gives_the_figures_of_its_own_scorer(cli):
    carb = SHARED / "data/carb"
    triples, gold = carb / "triplet-extract.test.tsv.gz", carb / "gold/test.tsv"
    scores = json.loads(cli("openie", "score", triples, "--gold", gold, "--scorer=carb", "--json"))
    assert [round(scores[key], 3) for key in ("precision", "recall", "f1")] == [0.18, 0.37, 0.242]


def test_fragments_of_a_longer_triple_can_be_left_out(score):
    gold, triples = ["sold|Ada|the mill"], ["1|sold|Ada|mill", "1|sold|Ada|the mill"]
    assert score("carb", gold, triples)["precision"] == 0.5
    assert score("carb", gold, triples, "--drop-fragments")["f1"] == 1
