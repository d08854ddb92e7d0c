"""Closing phrases that comment on what came before. "This" can stand for whatever that is."""

from collections.abc import Iterator
from itertools import pairwise

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..nouns import is_noun, is_plural, nouns_before
from ..reading import Reading, parted_at
from ..verbs import be, is_finite, is_past
from ..vocabulary import COORDINATORS, NO_PARTICIPLES, PAUSES, STOPS

_MIN_TOKENS = 3
_ARTICLES = ("a", "an", "the")
_EXAMPLES = (["including"], ["such", "as"])
_COMPARISONS = (["compared", "with"], ["compared", "to"])
_STATES = (["followed", "by"], ["up", "from"], ["down", "from"], ["equivalent", "to"])


def comment_cuts(reading: Reading) -> Iterator[Cut]:
    for comma in reading.places_of(PAUSES):
        main = reading.verb_before(comma)
        head = reading.head_of(comma + 1, reading.end)
        if not main or not head or comma < main.place + 2 or not _is_one_phrase(reading, comma):
            continue
        skipped, openings = _openings(reading, comma, main, head)
        if openings and reading.end - comma - skipped > _MIN_TOKENS:
            obstacle = scope.over_aside(reading, comma) or scope.over_clause(reading, comma)
            body = reading.text(comma + 1 + skipped)
            yield Cut("aside", reading.text(0, comma), body, obstacle, openings)


def _openings(reading: Reading, comma: int, main: Node, head: Node) -> tuple[int, list[str]]:
    """How many words the new subject and verb replace, and what they may be."""
    one, two = reading.words(comma + 1, comma + 2), reading.words(comma + 1, comma + 3)
    nouns = nouns_before(reading, comma)
    if one in _EXAMPLES or two in _EXAMPLES:
        skipped = 1 if one in _EXAMPLES else 2
        if reading.nodes[min(comma + 1 + skipped, reading.end - 1)].tag in ("IN", "TO", "WRB"):
            return 0, []
        singular, plural = ("included",) * 2 if is_past(main) else ("includes", "include")
        return skipped, [f"these {plural}" if any(map(is_plural, nouns)) else f"this {singular}"]
    if two in _COMPARISONS:
        return 1, ["this compares"]
    if two in _STATES:
        return 0, [f"this {be(main)}"]
    if head.tag == "VBN" and head.place == comma + 1 and head.word not in NO_PARTICIPLES:
        is_passive = head.relation in ("acl", "advcl") and head.dependents("agent", "prep")
        is_near = nouns and head.head is nouns[0] or head.dependents("agent") and head.head is main
        if not is_passive or not is_near or scope.over_participle(reading, head):
            return 0, []
        return 0, _this_is(plural=head.head in nouns and is_plural(nouns[0]), both=True)
    if _sums_up(reading, comma, main, head) and not (nouns and nouns[0].is_person):
        is_one = reading.word(comma + 1) in ("a", "an")  # whichever noun the parser took as head
        return 0, _this_is(plural=head.tag == "NNS" and not is_one, both=is_past(main))
    return 0, []


def _this_is(*, plural: bool, both: bool) -> list[str]:
    forms = ["these are", "these were"] if plural else ["this is", "this was"]
    return forms if both else forms[:1]


def _sums_up(reading: Reading, comma: int, main: Node, head: Node) -> bool:
    """As `..., a move that angered them` does. `a torch, a rope and a map` is a list."""
    if not is_noun(head) or head.relation == "conj" or head.dependents("conj", "cc"):
        return False
    rest = reading.words(comma + 1)
    if "," in reading.words(max(main.place, comma - 6), comma):
        return False
    if any(
        a in COORDINATORS and b in _ARTICLES or (a, b) == (",", "and") for a, b in pairwise(rest)
    ):
        return False
    is_described = head.tag == "NNS" and reading.word(head.place + 1) == "that"
    return rest[0] in (_ARTICLES if reading.word(comma) == "–" else ("a", "an")) or is_described


def _is_one_phrase(reading: Reading, comma: int) -> bool:
    """Its commas part the items of a list, and nothing of the outer sentence resumes."""
    rest = reading.unenclosed(comma + 1)
    after_stops = [b for a, b in pairwise(rest) if a.word in STOPS]
    # With one comma, what follows "and" may be outside: "books, including maps, and toys".
    if [node.word for node in after_stops] == ["and"]:
        return False
    resumes = any(node.tag in ("IN", "TO", "RB", "VBG", "VBN") for node in after_stops)
    _, joined = parted_at(rest, COORDINATORS)
    return not resumes and not any(map(is_finite, joined))
