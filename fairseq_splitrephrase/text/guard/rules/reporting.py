"""Reported speech. What follows `claims that`, or precedes `, police said`, is no plain fact, so
it is cut only if both new sentences can name the speaker."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..nouns import names
from ..reading import Reading
from ..verbs import heads_clause, is_one_of, is_verb, own_subject, tense_of
from ..vocabulary import (
    ASSERTING,
    COORDINATORS,
    PAUSES,
    RELATIVES,
    REPORTING,
    STOPS,
    SUBORDINATORS,
    word_set,
)

FindCuts = Callable[[Reading], list[Cut]]
_SAYS = word_set("said says say added adds explained explains warned warns claimed wrote")
_LONGEST_ATTRIBUTION = 12  # tokens; a longer one is not worth saying twice


def attribution_in(reading: Reading) -> range | None:
    """The words of `..., police said` or `..., according to police`, wherever they stand."""
    pauses = [node.place for node in reading.nodes if node.word in PAUSES]
    for comma, stop in pairwise([*pauses, reading.end]):
        start = comma + 1 + (reading.word(comma + 1) == '"')
        part = reading.nodes[start:stop]
        # "In May, the mayor wrote to us" is a whole sentence after its opening.
        has_claim = stop < reading.end or any(map(is_verb, reading.nodes[:comma]))
        if part and has_claim and reading.can_cut(start) and _attributes(part):
            return range(start, stop)
    return None


def _attributes(part: list[Node]) -> bool:
    words = [node.word for node in part]
    if words[0] == "according":
        return True
    if words[0] in SUBORDINATORS | COORDINATORS or RELATIVES.intersection(words[:2]):
        return False
    if words[-1] in _SAYS:  # whatever the tree has made of it
        return True
    if words[0] in _SAYS:  # unless it goes on from "Bo, a pilot,"
        is_inverted = not own_subject(part[0]) or part[1].is_person or words[1] == "the"
        return is_inverted and not scope.opens_a_report(part)
    verb = next((node for node in part if is_verb(node) and is_one_of(node, REPORTING)), None)
    if verb is None or tense_of(verb) in ("future", "modal", "none"):
        return False
    rest = part[part.index(verb) :]
    has_object = verb.word != "told" and any(node in rest for node in verb.dependents("dobj"))
    has_speaker = any(node in part for node in verb.dependents("nsubj", "nsubjpass"))
    return has_speaker and not has_object and not scope.opens_a_report(rest)


def before_attribution(reading: Reading, words: range, find_cuts: FindCuts) -> Iterator[Cut]:
    """`A and B, he said` as `A, he said` and `B, he said`."""
    comma = words.start - 1
    if words.stop < reading.end or len(words) > _LONGEST_ATTRIBUTION or reading.word(comma) != ",":
        return
    report = reading.text(0, comma)
    ending = reading.text(0).removeprefix(report)
    for cut in find_cuts(Reading(report + ".", reading.parse)):
        body = cut.body if cut.kind == "name" else cut.body + ending
        if cut.kind != "name" or not cut.keeps_the_topic:
            yield replace(cut, first=cut.first + ending, body=body, keeps_the_topic=False)


def after_source(reading: Reading, find_cuts: FindCuts) -> Iterator[Cut]:
    """`According to Bo, A and B` as `According to Bo, A` and `According to Bo, B`."""
    comma = next(reading.places_of((",",)), reading.end)
    if reading.word(0) != "according" or comma > min(_LONGEST_ATTRIBUTION, reading.end - 2):
        return
    source = reading.lowered(0, comma + 1)
    report = Reading(reading.text(comma + 1) + ".", reading.parse)
    for cut in find_cuts(report) if heads_clause(report.root) else ():
        if cut.kind in ("predicate", "aside") or cut.kind == "clause" and not any(cut.links):
            openings = [f"{source} {words}" for words in cut.openings]
            yield replace(cut, first=f"{source} {cut.first}", openings=openings)


def after_attribution(reading: Reading, find_cuts: FindCuts) -> Iterator[Cut]:
    """`He said that A and B` as `He said that A` and `He said that B`."""
    verb, speaker, start = reading.root, own_subject(reading.root), _start_of_report(reading)
    if speaker is None or start is None:
        return
    report = Reading(reading.text(start) + ".", reading.parse, is_reported=True)
    said = reading.text(speaker.span.stop, start)
    speakers = [f"{name} {said}" for name in names(reading, speaker)]
    for cut in [*_repeated_that(report), *find_cuts(report)]:
        if heads_clause(report.root) and _is_reported_too(cut, verb, report.root):
            yield replace(
                cut,
                first=f"{reading.text(0, start)} {cut.first}",
                openings=[f"{speaker} {words}" for speaker in speakers for words in cut.openings],
                links=[link for link in cut.links if link in ("", "but")],  # never "So he said"
                keeps_the_topic=False,
            )


def _start_of_report(reading: Reading) -> int | None:
    """If the sentence is a plain statement that somebody says something."""
    verb, speaker = reading.root, own_subject(reading.root)
    if not speaker or not is_one_of(verb, ASSERTING) or not verb.dependents("ccomp"):
        return None
    between = reading.nodes[speaker.span.stop : verb.place]
    if any(node.relation not in ("aux", "advmod") for node in between):
        return None
    if scope.over_aside(reading, verb.place) or tense_of(verb) in ("future", "modal", "none"):
        return None
    start = verb.place + 1 + (reading.word(verb.place + 1) == "out")
    start += reading.word(start) == "that"
    is_clause = reading.word(start) not in STOPS | SUBORDINATORS | {""}
    return start if is_clause and reading.can_cut(start) else None


def _repeated_that(report: Reading) -> Iterator[Cut]:
    for place in report.places_of(("and", "but")):
        if report.word(place + 1) == "that" and report.nodes[place + 1].tag == "IN":
            first = report.text(0, place - (report.word(place - 1) == ","))
            body = report.text(place + 2 + (report.word(place + 2) == ","))
            obstacle = scope.SUBORDINATE if "that" in report.words(0, place) else ""
            links = ["but" if report.word(place) == "but" else ""]
            yield Cut("aside", first, body, obstacle, links=links)


def _is_reported_too(cut: Cut, reporter: Node, reported: Node) -> bool:
    """The second part may be the writer's own, unless its tense ties it to the report."""
    if cut.kind in ("clause", "predicate"):
        return cut.tense == tense_of(reported) != tense_of(reporter)
    return cut.kind == "aside"
