import io
import json
import re
import unicodedata

import pytest
from helpers import lines_of, run
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fairseq_splitrephrase import Splitter
from fairseq_splitrephrase.inference.cutter import Cutter

LONG = "The old pier closed in May, and the new ferry now leaves from Oddby."
SHORT = "The old pier closed in May. The new ferry now leaves from Oddby."


class CutsAtAnd:
    """Stands in for a model, so that tests of documents do not depend on training."""

    rephrases = False

    def reason_to_keep(self, sentence):
        return "too long" if len(sentence) > 1000 else ""

    def propose(self, sentences, beam):
        parts = [sentence.partition(", and ") for sentence in sentences]
        return [[[a + ".", b[0].upper() + b[1:]] if b else [a]] for a, _, b in parts]

    def choose(self, sentences, options):
        return [each[0] for each in options]


@pytest.fixture(scope="module")
def splitter():
    return Splitter(Cutter(CutsAtAnd()))


def test_only_the_paragraphs_of_markdown_change(splitter):
    untouched = (
        f"# {LONG}\n\n```\n{LONG}\n\n{LONG}\n```\n\n    {LONG}\n\n| a |\n|---|\n| {LONG} |\n\n"
        f"{LONG}\n===\n\n<div>\n{LONG}\n</div>\n\n"
    )
    prose = "It rains.  {0}\r\n\r\n1. {0}\n   - [x] {0}\n\n> {0}\n\nNotice of closure\n{0}\n\n\n"
    text = (untouched + prose.format(LONG)) * 40  # long enough to be read in several chunks
    result = splitter.split(text)
    assert result.text == (untouched + prose.format(SHORT)) * 40
    assert all(text[record.start : record.end] == record.source for record in result.records)
    assert [r.status for r in result.records[:7]] == ["kept", *["split"] * 4, "kept", "split"]


def test_wrapped_text_keeps_its_line_breaks(splitter):
    text = "> The old pier closed in May, and\n> the new ferry now leaves\n> from\u00a0Oddby.\n"
    expected = "> The old pier closed in May.\n> The new ferry now leaves\n> from\u00a0Oddby.\n"
    assert splitter.split(text).text == expected


def test_accents_as_separate_characters_give_the_same_split_and_stay_so(splitter):
    text = "Zoë sold the café in May, and the new owner left Besançon in June."
    expected = splitter.split(text).text
    assert expected.count(".") == 2
    found = splitter.split(unicodedata.normalize("NFD", text)).text
    assert found == unicodedata.normalize("NFD", expected)


def test_a_sentence_with_no_safe_split_is_kept_with_its_reason(splitter):
    unsafe = "If it rains,  the old pier is shut, and the new ferry stays in port."
    (record,) = splitter.split(unsafe).records
    assert (record.status, record.sentences) == ("kept", [unsafe])
    assert "condition" in record.reason
    assert Splitter(Cutter(CutsAtAnd(), guard=False)).split(unsafe).records[0].status == "split"


def test_max_words_decides_only_which_pieces_are_split_again():
    text = f"The mill is shut, and t{LONG[1:]}"
    counts = [
        len(Splitter(Cutter(CutsAtAnd()), max_words=n).split(text).records[0].sentences)
        for n in (99, 10)
    ]
    assert counts == [2, 3]


def test_a_refused_rewording_gives_way_to_a_plain_cut():
    class LosesTheFerry(CutsAtAnd):
        rephrases = True

        def propose(self, sentences, beam):
            return [[["The old pier closed in May.", "The ferry is new."]] for _ in sentences]

    assert Splitter(Cutter(LosesTheFerry())).split(LONG).text == SHORT


def test_nothing_comes_between_a_sentence_and_one_that_refers_to_it():
    text = "Bo sold the mill to Ada Fenn, who closed it in 1961, but he kept the boat."

    class CutsAtBut(CutsAtAnd):
        def choose(self, sentences, options):
            return [max(each, key=lambda split: split[-1].startswith("But")) for each in options]

    (record,) = Splitter(Cutter(CutsAtBut()), max_words=5).split(text).records
    assert record.sentences == [text.partition(", but")[0] + ".", "But he kept the boat."]


def test_a_batch_equals_its_texts_alone(splitter):
    texts = [LONG, "", f"Hello.\n\n{LONG}\n"] * 6
    assert splitter.split_many(texts) == list(map(splitter.split, texts))


def test_output_starts_before_the_input_ends(splitter):
    lines = iter([LONG + "\n"] * 1000)
    assert next(splitter.stream(lines, lines=True))[0] == SHORT
    assert len(list(lines)) > 900


fragments = st.sampled_from(
    [LONG, "\n", "\r\n", "\r", " ", "> ", "- ", "```", "\u2028", "\x0c", "İ"]
)


@settings(max_examples=300)
@given(st.lists(fragments | st.text(max_size=8), max_size=12).map("".join), st.booleans())
def test_whatever_is_not_split_comes_back_unchanged(splitter, text, lines):
    result, untouched, done = splitter.split(text, lines=lines), [], 0
    for record in result.records:
        assert text[record.start : record.end] == record.source
        if record.status == "split":
            untouched.append(text[done : record.start])
            done = record.end
    assert re.fullmatch(".+".join(map(re.escape, [*untouched, text[done:]])), result.text, re.S)
    if lines:
        assert len(result.records) == len(io.StringIO(text, newline="").readlines())


@pytest.fixture
def split(cli, model_folder, tmp_path):
    def call(text, *options, **kwargs):
        (tmp_path / "in.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli("split", tmp_path / "in.txt", "--model", model_folder, *options, **kwargs)

    return call


def test_the_command_writes_a_line_for_each_line(split, toy):
    sources = lines_of(toy.pairs / "test.source")[:5]
    odd = ["", "  ", "word " * 300, "[SEP] </s> 北京\u2028x"]
    options = ["--lines", "--no-guard", "--separator", " | "]
    output = split("\n".join(sources + odd), *options).split("\n")
    assert all(" . | " in line for line in output[:5])
    assert output[5:8] == odd[:3] and len(output) == 10
    assert split("\ufeff" + "\r\n".join(sources + odd) + "\r\n", *options).split("\n") == output
    assert split("\n".join(sources), *options, "--beam", 3).count(" . | ") >= 5


any_line = st.lists(
    st.sampled_from([LONG, " ", "[SEP]", "\u2028", "\x85", "\x0b", "\ufeff", "e\u0308"])
    | st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n"), max_size=12),
    max_size=4,
).map("".join)


@pytest.mark.parametrize("options", [(), ("--no-guard",)])
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(any_line, min_size=8, max_size=20), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_text_gives_a_line_for_each_line_and_the_unsplit_unchanged(split, options, lines, end):
    text = "\ufeff" + "".join(line + end for line in lines)
    *output, rest = split(text, "--lines", *options).split("\n")
    records = map(json.loads, split(text, "--lines", "--jsonl", *options).splitlines())
    assert not rest and "\r" not in "".join(output)
    for line, written, record in zip(lines, output, records, strict=True):
        assert record["source"] == line
        assert written == (" ".join(record["sentences"]) if record["status"] == "split" else line)


def test_records_and_diffs_agree_with_the_python_call(split, toy, model_folder):
    text = lines_of(toy.pairs / "test.source")[0] + "\n\n"
    records = [
        json.loads(line) for line in split(text, "--lines", "--no-guard", "--jsonl").splitlines()
    ]
    expected = Splitter.load(model_folder, guard=False).split(text, lines=True).records
    assert records == [vars(record) for record in expected]
    assert [record["reason"] for record in records] == [None, "empty"]
    added = "".join(f"+ {sentence}\n" for sentence in records[0]["sentences"])
    assert split(text, "--lines", "--no-guard", "--diff") == f"- {text[:-1]}{added}\n"


def test_mistakes_get_a_message(split, cli, model_folder):
    assert "in.txt, line 2: not UTF-8" in split(b"fine\ncaf\xe9\n", fails=True)
    assert "--separator needs --lines" in split("", "--separator", "|", fails=True)
    assert "cannot break it" in split("", "--lines", "--separator", "\n", fails=True)
    assert "cannot use the device" in split("", "--device", "abacus", fails=True)
    assert "gone.txt: No such file" in cli("split", "gone.txt", "--model", model_folder, fails=True)


def test_standard_input_and_a_closed_pipe_are_quiet(model_folder):
    result = run(
        f"split-rephrase split --lines --model {model_folder} | head -n 1", stdin="Hi.\n" * 50_000
    )
    assert (result.stdout, result.stderr) == ("Hi.\n", "")
