"""Cuts at a clause or phrase that tells when, why or in spite of what the rest happened."""

from collections.abc import Iterator

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..reading import Reading, parted_at
from ..verbs import be, heads_clause, is_event, is_one_of, is_past, is_verb, own_subject
from ..vocabulary import (
    ASSERTING,
    CONTENT_NOUNS,
    COORDINATORS,
    PAUSES,
    PERIODS,
    PRONOUNS,
    STOPS,
    word_set,
)

_MIN_TOKENS = 6  # "before she left" is better off where it is
_TIMES = word_set("after before when while as during following amid")
_STATES = word_set("because despite thanks due")  # as true of the present as of the past
_OPENING_LINKS = {"although": "however,", "though": "however,", "because": "as a result,"}


def closing_adjunct_cuts(reading: Reading) -> Iterator[Cut]:
    """`... after the storm broke it` becomes `This was after the storm broke it`."""
    for place in reading.places_of(_TIMES | _STATES | {"until"}):
        start = _with_measure(reading, place)
        stop = start - (reading.word(start - 1) in PAUSES)
        head, main = reading.head_of(start, reading.end), reading.verb_before(start)
        if not head or not main or min(reading.end - start, stop + 1) < _MIN_TOKENS:
            continue
        if head.relation not in ("advcl", "prep") or reading.phrase(head).start != start:
            continue
        last, word = reading.nodes[stop - 1], reading.word(place)
        is_measured = stop == start and (last.tag == "RB" or last.word in PERIODS)
        is_whole = stop > main.place + 2 and last.tag not in ("CC", "IN") and not is_measured
        is_long_phrase = head.head is main and word in ("after", "following", "despite")
        is_set_off = stop < start or word != "until" and (heads_clause(head) or is_long_phrase)
        is_fact = _holds(reading, place, head, main)
        if is_whole and is_set_off and is_fact and _is_one(reading, place):
            yield Cut(
                "aside" if word == "because" else "adjunct",
                reading.text(0, stop),
                reading.text(start),
                scope.over_phrase(reading, stop),
                [_this_was(word, head, main)],
            )


def opening_adjunct_cuts(reading: Reading) -> Iterator[Cut]:
    main = reading.root
    subject = own_subject(main)
    if not heads_clause(main) or subject is None:
        return
    comma = reading.phrase(subject).start - 1
    start = 0 if reading.word(0) not in ("but", "and", "yet") else 1 + (reading.word(1) == ",")
    head = reading.head_of(start, comma) if reading.word(comma) == "," else None
    if head is None or head.head is not main or not reading.can_cut(comma):
        return
    if reading.words(comma + 1, main.place).count(",") % 2:
        return  # the comma that was found closes an aside, and not the opening
    # In the present, "while" may mean "as long as".
    is_contrast = reading.word(start) == "while" and (is_event(main) != is_event(head))
    if heads_clause(head) and (reading.word(start) in _OPENING_LINKS or is_contrast):
        if not start and not _looks_to(reading, own_subject(head), subject):
            yield _opening_clause(reading, comma)
    elif comma - start >= _MIN_TOKENS and len(reading.main_verbs) == 1:
        yield from _moved_to_the_end(reading, start, comma, head)


def _opening_clause(reading: Reading, comma: int) -> Cut:
    obstacle = ""
    if reading.word(0) == "because":
        obstacle = scope.over_aside(reading, reading.root.place + 2, comma)
    link = _OPENING_LINKS.get(reading.word(0), "however,")
    return Cut("clause", reading.text(1, comma), reading.text(comma + 1), obstacle, links=[link])


def _moved_to_the_end(reading: Reading, start: int, comma: int, head: Node) -> Iterator[Cut]:
    main, word = reading.root, reading.word(start)
    is_place = word in ("in", "at", "on") and is_past(main) and not heads_clause(head)
    is_place &= CONTENT_NOUNS.isdisjoint(reading.words(start, start + 4))  # "In her dream"
    is_adjunct = word in _TIMES | _STATES and _holds(reading, start, head, main)
    names_somebody = any(
        node.is_person or node.relation.startswith("nsubj") and node.tag != "PRP"
        for node in reading.nodes[start:comma]
    )
    refers_back = names_somebody and PRONOUNS.intersection(reading.words(comma))
    if (is_adjunct or is_place and comma - start > _MIN_TOKENS) and not refers_back:
        # What is denied or reported after the verb does not reach back to the opening.
        reach = main.place if is_one_of(main, ASSERTING) else main.place + 3
        yield Cut(
            "adjunct",
            f"{reading.text(0, min(start, 1))} {reading.text(comma + 1)}",
            reading.lowered(start, comma),
            scope.over_aside(reading, reach),
            [_this_was(word, head, main)],
            keeps_the_end=False,
        )


def _with_measure(reading: Reading, place: int) -> int:
    """The start of `, two days after`."""
    if reading.word(place - 1) not in PERIODS:
        return place
    commas = [p for p in range(max(place - 4, 1), place) if reading.word(p - 1) == ","]
    return commas[-1] if commas and reading.can_cut(commas[-1] - 1) else place


def _this_was(word: str, head: Node, main: Node) -> str:
    if word == "until":
        return "this lasted"
    if word == "as" and heads_clause(head):
        return "this came"
    return "this was" if word in _TIMES - {"following"} else f"this {be(main)}"


def _holds(reading: Reading, place: int, head: Node, main: Node) -> bool:
    """In the present, `when` and `after` state a condition. In the past they state a fact."""
    word = reading.word(place)
    if word in _STATES:
        return word != "due" or reading.word(place + 1) == "to"
    if heads_clause(head):
        is_comparison = word == "as" and {"as", "such", "so"} & set(reading.words(0, place))
        return is_event(main) and is_past(head) and not is_comparison
    return is_event(main) and word not in ("as", "when", "while", "until")


def _is_one(reading: Reading, place: int) -> bool:
    """Where a verb follows a comma or `and`, the outer sentence may be going on."""
    own, joined = parted_at(reading.unenclosed(place), STOPS | COORDINATORS)
    has_own_verb = any(map(is_verb, own))
    return not any(is_verb(node) and (has_own_verb or node.relation == "conj") for node in joined)


def _looks_to(reading: Reading, first: Node | None, second: Node) -> bool:
    has_pronoun = first and PRONOUNS.intersection(reading.words(first.span.start, first.place + 1))
    return bool(has_pronoun) and second.word not in PRONOUNS
