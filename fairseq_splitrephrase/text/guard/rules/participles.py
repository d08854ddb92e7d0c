"""Cuts at participles that open or close a sentence. Each gets a subject and a tense."""

from collections.abc import Iterator

from ...syntax.lexicon import inflected
from ...syntax.tree import Node
from .. import scope
from ..cut import Cut, Kind
from ..nouns import has_a_year, is_plural, names, subject_names
from ..reading import Reading
from ..verbs import (
    auxiliaries,
    be,
    heads_clause,
    is_finite,
    is_one_of,
    is_past,
    own_subject,
    subject_of,
    tense_of,
)
from ..vocabulary import ASSERTING, COORDINATORS, NO_PARTICIPLES, PAUSES, RESULTS, STOPS

_MIN_TOKENS = 4


def opening_participle_cuts(reading: Reading) -> Iterator[Cut]:
    """`Founded in 1921, the band ...`"""
    subject, participle = own_subject(reading.root), reading.nodes[0]
    if subject is None or not heads_clause(reading.root) or participle.word in NO_PARTICIPLES:
        return
    span = reading.phrase(subject)
    comma = span.start - 1
    if reading.word(comma) != "," or comma < _MIN_TOKENS or not reading.can_cut(comma):
        return
    is_plain = STOPS.isdisjoint(reading.words(span.start, span.stop + 1))
    if reading.head_of(0, comma) is not participle or not is_plain or not names(reading, subject):
        return
    obstacle = scope.over_aside(reading, min(span.stop + 3, reading.root.place + 1), comma)
    obstacle = obstacle or scope.over_participle(reading, participle)
    later = subject_names(reading, subject)
    for verb in _opening_verbs(reading, comma, plural=is_plural(subject)):
        first = f"{reading.text(span.start, span.stop)} {verb} {reading.text(1, comma)}"
        yield Cut("aside", first, reading.text(span.stop), obstacle, later, keeps_the_topic=True)


def _opening_verbs(reading: Reading, comma: int, *, plural: bool) -> list[str]:
    participle, main = reading.nodes[0], reading.root
    if participle.tag == "VBG":
        is_joined = any(
            node.tag == "VBG" and node.relation == "conj" for node in reading.nodes[:comma]
        )
        return inflected(participle.word, "VBD")[:1] if is_past(main) and not is_joined else []
    forms = ["were" if plural else "was"]
    if not is_past(main) and not has_a_year(reading.nodes[:comma]):
        forms.append(be(main, plural=plural))
    return [f"{form} {participle.word}" for form in forms if participle.tag == "VBN"]


def closing_participle_cuts(reading: Reading) -> Iterator[Cut]:
    """`..., flooding the town`, or with a subject of its own, `..., with Bo taking the lead`."""
    for comma in reading.places_of(PAUSES):
        main, head = reading.verb_before(comma), reading.head_of(comma + 1, reading.end)
        if not main or not head or reading.end - comma <= _MIN_TOKENS or comma < main.place + 2:
            continue
        before = reading.nodes[comma + 1 : head.place]
        follows_adverbs = all(node.tag == "RB" and node.word != "not" for node in before)
        if head.word == "with" and head.place == comma + 1:
            yield from _absolute(reading, comma, main, head)
        elif follows_adverbs and _can_take_a_tense(reading, head):
            yield from _participle(reading, comma, main, head)


def _participle(reading: Reading, comma: int, main: Node, verb: Node) -> Iterator[Cut]:
    subject = subject_of(main)
    kind: Kind
    if is_one_of(verb, RESULTS):
        kind, subjects, plural = "aside", ["this"], False
    elif subject and verb.head is main and verb.relation == "advcl":
        # Another clause in between has a subject of its own, which may be the one that is meant.
        has_rival = any(map(is_finite, reading.unenclosed(main.place + 1, comma)))
        if has_rival and not (is_one_of(verb, ASSERTING) and is_one_of(main, ASSERTING)):
            return
        kind, subjects, plural = "adjunct", subject_names(reading, subject), is_plural(subject)
    else:
        return
    adverbs = reading.text(comma + 1, verb.place)
    openings = [
        f"{name} {adverbs} {form}"
        for name in subjects
        for form in _tensed(verb, main, plural, name)
    ]
    obstacle = scope.over_phrase(reading, comma)
    yield Cut(kind, reading.text(0, comma), reading.text(verb.place + 1), obstacle, openings)


def _absolute(reading: Reading, comma: int, main: Node, preposition: Node) -> Iterator[Cut]:
    for verb in preposition.dependents("pcomp"):
        subject = own_subject(verb)
        if subject and not auxiliaries(verb) and _can_take_a_tense(reading, verb):
            name = reading.text(comma + 2, verb.place)
            openings = [f"{name} {form}" for form in _tensed(verb, main, is_plural(subject), name)]
            obstacle = scope.over_aside(reading, comma) or scope.over_clause(reading, comma)
            if subject.tag != "PRP" and verb.place < reading.end - 1:
                body = reading.text(verb.place + 1)
                yield Cut("aside", reading.text(0, comma), body, obstacle, openings)


def _can_take_a_tense(reading: Reading, verb: Node) -> bool:
    """In `cooking rice and making tea`, the first -ing word cannot take one alone."""
    if verb.tag != "VBG" or verb.word in NO_PARTICIPLES or verb.relation == "conj":
        return False
    if reading.word(verb.place + 1) in STOPS | {""}:
        return False
    rest = reading.unenclosed(verb.place + 1)
    joints = [i for i, node in enumerate(rest) if node.word in COORDINATORS | STOPS | {"as"}]
    joined = [node for joint in joints for node in rest[joint : joint + 4]]
    return not any(n.tag == "VBG" or is_finite(n) and n.relation == "conj" for n in joined)


def _tensed(verb: Node, main: Node, plural: bool, subject: str) -> list[str]:
    """The participle in the tense of `main`."""
    plural = plural or subject == "I"
    if is_past(main):
        return inflected(verb.word, "VBD")[:1]
    if tense_of(main) == "present perfect":
        forms = inflected(verb.word, "VBN") or inflected(verb.word, "VBD")
        return [f"{'have' if plural else 'has'} {form}" for form in forms[:1]]
    if tense_of(main) == "future":
        return [f"will {form}" for form in inflected(verb.word, "VB")[:1]]
    if main.tag == "VBG" and subject != "I":
        return [f"{be(main, plural=plural)} {verb.text}"]
    return inflected(verb.word, "VBP" if plural else "VBZ")[:1]
