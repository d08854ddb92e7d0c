"""Which sentences may go, and the layout without them. Those with the word `junk` are unwanted."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairseq_splitrephrase.text.deletion.choice import Outline, choose_deletions
from fairseq_splitrephrase.text.deletion.dependence import leans_on_previous
from fairseq_splitrephrase.text.deletion.layout import closed_up
from fairseq_splitrephrase.text.documents import lines_of, prose_spans


def outline_of(text):
    return Outline.of(list(prose_spans(lines_of(text))))


def without_junk(text):
    outline = outline_of(text)
    probabilities = [0.9 if "junk" in span.text else 0.1 for span in outline.sentences]
    deleted = zip(outline.sentences, choose_deletions(outline, probabilities, None), strict=True)
    return closed_up(outline, [None if goes else span.text for span, goes in deleted])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada left. A junk. Bo came.", "Ada left. Bo came."),
        ("A junk. Ada left. A junk.\n", "Ada left.\n"),
        (
            "A junk.\n\nAda left.\n\nA junk. A junk.\n\nBo came.\n\nA junk.\n",
            "Ada left.\n\nBo came.\n",
        ),
        ("Ada left. A piece of\nold junk. Bo came.", "Ada left.\nBo came."),
        ("Ada left.\nA junk.\n\nBo came.", "Ada left.\n\nBo came."),
        ("# One\nA junk.\n\nAda left.\n", "# One\n\nAda left.\n"),
        ("Ada left.\n\nA junk.\n```\nA junk.\n```\n", "Ada left.\n\n```\nA junk.\n```\n"),
        ("Ada left.\n\nA junk.\n\n    junk()\n", "Ada left.\n\n    junk()\n"),
        ("- Ada left.\n\n  A junk.\n\nBo came.", "- Ada left.\n\nBo came."),
        ("> Ada left for a\n> year. A junk.\n> Bo came.", "> Ada left for a\n> year.\n> Bo came."),
        # Something stays of a document, a section, an item and a quotation.
        ("A junk. More junk.", "A junk."),
        ("Ada left.\n\n## Two\n\nA junk. More junk.", "Ada left.\n\n## Two\n\nA junk."),
        ("Ada left.\n\n1. A junk. More junk.\n2. Bo came.", "Ada left.\n\n1. A junk.\n2. Bo came."),
        # What a kept sentence leans on stays, and only then.
        ("Ada left. A junk. It was junk. But Bo came.", None),
        ("Ada left. A junk. It was junk. Bo came.", "Ada left. Bo came."),
        ("Ada left. Der junk wurde gestern nicht mehr abgeholt.", None),
        ("On junk\n\nAda left.", None),
        ("Ada left. Run this junk:\n\n```\nls\n```", None),
        ("Ada left. Take **the junk. Bo came** too.", None),
        ("", None),
    ],
)
def test_deleting_leaves_the_layout_whole(text, expected, newline):
    expected = text if expected is None else expected
    assert without_junk(text.replace("\n", newline)) == expected.replace("\n", newline)


@pytest.mark.parametrize(
    "sentence",
    [
        "She left.",
        "It’s late.",
        "“They left,” Ada said.",
        "**However**, Bo came.",
        "For example, mills shut.",
        "In 1990, his mill shut.",
        "After that, Bo came.",
        "Many of them left.",
        "Both mills shut.",
        '"Mills shut," she said.',
    ],
)
def test_openings_that_lean_on_the_sentence_before(sentence):
    assert leans_on_previous(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Italy won.",
        "Butter rose.",
        "So-called experts left.",
        "Many mills shut.",
        "Both Ada and Bo left.",
    ],
)
def test_openings_that_stand_alone(sentence):
    assert not leans_on_previous(sentence)


@given(
    st.lists(st.tuples(st.booleans(), st.floats(0, 1)), min_size=1, max_size=30), st.floats(0, 1)
)
def test_keep_is_met_exactly_and_no_kept_sentence_loses_its_antecedent(sentences, keep):
    text = " ".join("It shut." if leans else "A mill shut." for leans, _ in sentences)
    deleted = choose_deletions(outline_of(text), [p for _, p in sentences], keep)
    wanted = max(keep * len(sentences), 1)
    assert wanted - 1e-5 <= deleted.count(False) < wanted + 1
    for index, (leans, _) in enumerate(sentences[1:]):
        assert not (leans and deleted[index] and not deleted[index + 1])


PARTS = [
    "Ada left.",
    "A junk.",
    " ",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "# Title",
    "```",
    "    ",
    "|a|",
    "é",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PARTS), max_size=20).map("".join))
def test_only_unwanted_sentences_and_their_spaces_go(text):
    def rest(document):
        return "".join(document.replace("A junk.", "").replace(">", "").split())

    outline = outline_of(text)
    assert closed_up(outline, [span.text for span in outline.sentences]) == text
    texts = [None if s.text == "A junk." else s.text for s in outline.sentences]
    assert rest(closed_up(outline, texts)) == rest(text)
