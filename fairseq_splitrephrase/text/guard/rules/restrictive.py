"""Relative clauses with no comma. `bought a mill that burned down` tells of one mill, and may be
cut. `bans a dog that bites` is a rule, and may not."""

from collections.abc import Iterator

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..nouns import is_name, is_person, names, nouns_before
from ..reading import Reading, parted_at
from ..verbs import auxiliaries, is_event, is_one_of, is_verb, own_subject, subject_of, tense_of
from ..vocabulary import COORDINATORS, INTENDING, STOPS

_MIN_TOKENS = 6  # a shorter one is better off where it is


def restrictive_cuts(reading: Reading) -> Iterator[Cut]:
    for place in reading.places_of(("that", "which", "who", "where", "in")):
        verb, main = reading.head_of(place, reading.end), reading.verb_before(place)
        if not verb or not main or verb.relation != "relcl" or reading.end - place < _MIN_TOKENS:
            continue
        host = verb.head
        assert host is not None
        if tense_of(verb) in ("modal", "none") or not _is_one_clause(reading, place):
            continue
        if own_subject(verb) is reading.nodes[place]:
            start, openings = place + 1, names(reading, host)
        elif reading.word(place) == "where" and own_subject(verb):
            start, openings = place + 1, ["there,"]
        elif reading.words(place, place + 2) == ["in", "which"] and own_subject(verb):
            start, openings = place + 2, [f"in {name}," for name in names(reading, host)]
        else:
            continue
        if _is_particular(reading, main, host, place):
            obstacle = scope.over_phrase(reading, place)
            yield Cut("aside", reading.text(0, place), reading.text(start), obstacle, openings)


def _is_particular(reading: Reading, main: Node, host: Node, place: int) -> bool:
    start = host.span.start
    nouns = [noun for noun in nouns_before(reading, place) if noun.place >= start]
    is_counted = reading.nodes[start].relation == "nummod" and is_event(main)
    if (
        reading.word(start) not in ("a", "an")
        and not is_counted
        or reading.word(place - 1) in STOPS
    ):
        return False
    if reading.word(place) == "who" and len(nouns) > 1:
        nouns = list(filter(is_person, nouns))
    if nouns != [host] or reading.word(start - 1) in ("as", "like", "than", "and", "or"):
        return False
    between = reading.nodes[main.place : start]
    if any(is_one_of(node, INTENDING) or node.tag == "TO" for node in between):
        return False
    # "It was a choice." says nothing without its clause.
    if host.relation == "attr" and place - start < 3:
        return False
    subject = subject_of(main)
    is_known = subject and (is_name(subject) or reading.word(subject.span.start) in ("the", "it"))
    is_going_on = main.tag == "VBG" and bool(auxiliaries(main))
    return is_event(main) or is_going_on or bool(is_known) and main.word == "is"


def _is_one_clause(reading: Reading, place: int) -> bool:
    """After a comma, or `and` and a verb, the outer sentence may be going on."""
    rest = reading.unenclosed(place)
    _, joined = parted_at(rest, COORDINATORS)
    return STOPS.isdisjoint(node.word for node in rest) and not any(map(is_verb, joined))
