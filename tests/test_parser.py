from itertools import combinations, product

import numpy as np
import pytest

from fairseq_splitrephrase.search.trees import best_heads
from fairseq_splitrephrase.text.guard.enclosures import enclosures
from fairseq_splitrephrase.text.syntax.tokens import tokens_of


def is_projective_tree(heads):
    roots = [place for place, head in enumerate(heads) if head == place]
    tops = heads
    for _ in heads:
        tops = [heads[top] for top in tops]
    # The root hangs from a place before the sentence, so no arc may pass over it.
    arcs = [sorted((d, -1 if d == h else h)) for d, h in enumerate(heads)]
    cross = any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(arcs, 2))
    return len(roots) == 1 and set(tops) == set(roots) and not cross


@pytest.mark.parametrize("size", range(1, 6))
def test_the_best_tree_is_brute_forces(size):
    trees = [heads for heads in product(range(size), repeat=size) if is_projective_tree(heads)]
    for scores in np.random.default_rng(size).normal(size=(20, size, size)):
        best = max(trees, key=lambda heads: scores[range(size), heads].sum())  # noqa: B023
        assert best_heads(scores) == list(best)


def test_the_shipped_parser_reads_a_plain_sentence(parse):
    tree = parse("Mr. John Smith sold the old mill, which burned down.")
    arcs = {node.text: (node.relation, node.head and node.head.text) for node in tree.nodes}
    assert arcs["Smith"] == ("nsubj", "sold") and arcs["mill"] == ("dobj", "sold")
    assert arcs["burned"] == ("relcl", "mill") and tree.root.tag == "VBD"
    assert [node.text for node in tree.nodes[1:] if node.is_person] == ["John", "Smith"]


def test_code_links_addresses_and_numbers_are_one_token_each():
    sentence = "Dr. Bo's `x, y` isn't at [a, b](c), https://a.org/b?c=1, a+b@c.org or 1,000.5."
    assert [token.text for token in tokens_of(sentence)] == [
        *("Dr.", "Bo", "'s", "`x, y`", "is", "n't", "at", "[a, b](c)", ","),
        *("https://a.org/b?c=1", ",", "a+b@c.org", "or", "1,000.5", "."),
    ]


def test_apostrophes_enclose_nothing():
    sentence = "Bo's 'old, red' boat (a, b) met the girls' *x, y* – c – d."
    found = [sentence[span.start : span.stop] for span in enclosures(sentence)]
    assert found == ["'old, red'", "(a, b)", "*x, y*", "– c –"]
