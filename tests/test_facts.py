from collections import Counter

import pytest
from corpus_files import RNNLG, write_webnlg, write_websplit
from fairseq.data import Dictionary
from helpers import SHARED, lines_of, needs_shared

from fairseq_splitrephrase import InputError
from fairseq_splitrephrase.corpora.corruption import make_facts
from fairseq_splitrephrase.corpora.records import Description, Triple
from fairseq_splitrephrase.corpora.rnnlg import read_rnnlg
from fairseq_splitrephrase.corpora.webnlg import held_out_triples, property_words, read_webnlg
from fairseq_splitrephrase.corpora.websplit import read_websplit
from fairseq_splitrephrase.data.facts import Facts
from fairseq_splitrephrase.text.subwords import load_subwords
from fairseq_splitrephrase.text.tokenisation import tokenise


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("birthPlace", "birth place"),
        ("ISBN_number", "ISBN number"),
        ("1st_runway_SurfaceType", "1st runway surface type"),
    ],
)
def test_properties_become_words(name, words):
    assert property_words(name) == words


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("websplit", "Ada 's `` AT&T '' -LRB- 1,200 m -RRB- is n't new ."),
        ("wikisplit", "Ada 's '' AT&T '' ( 1,200 m ) is n't new ."),
        ("plain", "Ada's \"AT&T\" (1,200 m) isn't new."),
    ],
)
def test_text_is_tokenised_as_each_corpus_is(style, expected):
    assert tokenise("Ada's \"AT&T\"  (1,200 m) isn't new.", style) == expected


def test_rnnlg_acts_give_triples_for_each_name(tmp_path):
    (tmp_path / "valid.json").write_text(RNNLG)
    assert [(entry.split, entry.triples) for entry in read_rnnlg([tmp_path])] == [
        ("valid", (("the red inn", "dogs allowed", "no"),)),
        ("valid", (("ox 1", "price", "5 dollars"), ("ox 2", "weight", "3 kg"))),
    ]


def test_held_out_triples_stay_out_and_facts_are_tokenised_as_the_pairs(cli, tmp_path):
    websplit, pairs, facts = write_websplit(tmp_path), tmp_path / "pairs", tmp_path / "facts"
    cli("prepare", "websplit", websplit, "--out", pairs)
    command = ["prepare", "webnlg", write_webnlg(tmp_path / "w.tar.gz"), "--subwords", pairs]
    assert "--held-out" in cli(*command, "--out", facts, fails=True)
    assert "held out: 3 triples" in cli(*command, "--out", facts, "--held-out", websplit)

    decode = load_subwords(facts).decode_line
    assert set(map(decode, lines_of(facts / "train.sentence"))) <= {
        "Ada Fenn -LRB- a pilot -RRB- was born in Oddby .",
        "Ada Fenn 's home is Oddby .",
    }
    assert decode(lines_of(facts / "train.fact")[0]) == "Ada Fenn [SEP] birth place [SEP] Oddby"


def test_corruptions_are_balanced_minimal_and_never_true():
    # Crowded on purpose: most corruptions of these triples are other true triples.
    descriptions = [
        Description(
            "train",
            f"P{n} and Q{n} know Ada",
            tuple(
                Triple(f"{s}{n}", relation, "Ada")
                for s in "PQ"
                for relation in ("knows", f"r{n % 3}")
            ),
        )
        for n in range(300)
    ]
    held_out = {Triple(f"P{n}", "knows", "know") for n in range(300)}
    facts = list(make_facts(descriptions, held_out, "plain", seed=1))
    true = {triple for entry in descriptions for triple in entry.triples}
    assert [fact.triple for fact in facts[::2]] == [t for e in descriptions for t in e.triples]
    for fact, false in zip(facts[::2], facts[1::2], strict=True):
        assert false.triple not in true | held_out
        (slot,) = [slot for slot in range(3) if fact.triple[slot] != false.triple[slot]]
        assert (slot == 1) == (false.label == "relation")
        assert slot == 1 or false.triple[slot] in fact.sentence.split()
    labels = Counter(fact.label for fact in facts)
    assert labels["true"] == 1200 and 550 < labels["relation"] < 650


def test_a_text_is_in_one_split_only():
    triples = (Triple("a", "likes", "b"), Triple("b", "fears", "c"))
    twice = [Description("test", "A likes B!", triples), Description("train", "a likes b", triples)]
    assert {fact.split for fact in make_facts(twice, set(), "plain", 1)} == {"train"}


def test_a_draw_has_the_size_asked_for_and_follows_its_seed(toy):
    facts = Facts([toy.facts], "train", Dictionary.load(str(toy.pairs / "dict.txt")), 100)
    assert [len(facts.draw(count, [1])["labels"]) for count in (1, 5, 8)] == [1, 5, 8]
    assert facts.draw(8, [1])["labels"].sum() == 4
    drawn = [facts.draw(8, [seed])["facts"].tolist() for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    with pytest.raises(InputError, match="different dictionary"):
        Facts([toy.facts], "train", Dictionary(), 100)


@needs_shared
def test_no_websplit_test_sentence_reaches_the_real_facts():
    webnlg = list(read_webnlg([SHARED / "data/webnlg/release_v2.tar.gz"]))
    websplit = read_websplit([SHARED / "data/websplit-rebuilt/benchmark-v1.0.tar.gz"])
    held_out = held_out_triples(webnlg, websplit)
    assert len(held_out) == 370
    assert sum(held_out.isdisjoint(entry.triples) for entry in webnlg) == 38_580
