"""Cuts between two clauses, each with a subject of its own, or between two commands."""

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..reading import Reading
from ..verbs import can_be, heads_clause, is_command, is_finite, own_subject, tense_of
from ..vocabulary import CONTENT_NOUNS, PAUSES, SUBORDINATORS
from .joints import Joint, is_mid_list

_NO_OPENERS = SUBORDINATORS - {"when"} | {"not"}
_OF_EQUALS = ("", "and", "but", "yet")


def clause_cut(joint: Joint) -> Cut | None:
    verbs = joint.verbs()
    if not verbs or not _are_whole_clauses(joint, *verbs) or not _are_joined(joint, *verbs):
        return None
    reading, place, (first, second) = joint.reading, joint.place, verbs
    obstacle = scope.over_clause(reading, place, is_contrast=joint.is_contrast or joint.mark == ";")
    if not joint.mark and not joint.is_contrast:  # the clause may be inside anything before it
        if any(map(is_finite, reading.unenclosed(first.place + 1, place))):
            obstacle = obstacle or scope.SUBORDINATE
        obstacle = (
            obstacle or scope.over_aside(reading, place) or scope.closing_limit(reading, place)
        )
    return _cut(joint, second, obstacle)


def clause_by_halves(joint: Joint) -> Cut | None:
    """Halves parse better than a long whole. Only for joints that cannot end a list."""
    reading = joint.reading
    is_contrast = joint.is_contrast and (joint.mark in PAUSES or joint.conjunction == "but")
    is_lone_semicolon = joint.mark == ";" and reading.words(0).count(";") == 1
    is_sure = is_contrast or is_lone_semicolon and not joint.conjunction
    is_first_comma = joint.mark == "," and "," not in reading.words(0, joint.place)
    if not is_sure and not (is_first_comma and joint.conjunction == "and"):
        return None
    if reading.word(joint.start) in _NO_OPENERS | {""}:
        return None
    left, right = (Reading(half + ".", reading.parse) for half in joint.parts)
    if not heads_clause(left.root) or not _is_plain_clause(right):
        return None
    if len(left.main_verbs) > 2 and is_mid_list(left, left.main_verbs[-1]):
        return None
    if not is_sure and _may_be_a_participle(right.root):
        return None  # "a car, and a boat built in Oddby"
    obstacle = scope.over_clause(left, left.end, is_contrast=is_sure, second=right)
    return _cut(joint, right.root, obstacle)


def command_cut(joint: Joint) -> Cut | None:
    """`Shut the gate, and then ring the bell`. With a bare `and`, the second may be a result."""
    reading, place = joint.reading, joint.place
    opening = " ".join(reading.words(joint.start, joint.start + 2)) + " "
    is_forbidden = opening.startswith(("do not ", "do n't ", "never "))
    if joint.conjunction not in ("and", "but") or not is_forbidden and opening[:5] != "then ":
        return None
    if not is_command(reading.root) or "," in reading.words(0, place):
        return None
    obstacle = scope.over_commands(reading, place, is_forbidden=is_forbidden)
    if any(is_finite(n) or n.tag == "TO" for n in reading.nodes[reading.root.place + 1 : place]):
        obstacle = obstacle or scope.SUBORDINATE
    return Cut("clause", *joint.parts, obstacle, links=joint.links[:1])


def _cut(joint: Joint, second: Node, obstacle: str) -> Cut:
    tense, links = tense_of(second), joint.links
    return Cut("clause", *joint.parts, obstacle, links=links, tense=tense, keeps_the_topic=True)


def _are_whole_clauses(joint: Joint, first: Node, second: Node) -> bool:
    lead = joint.reading.words(joint.start, second.place + 1)
    if not heads_clause(second) or tense_of(first) == "none" or lead[0] in _NO_OPENERS:
        return False
    is_subordinate = any(mark.place >= joint.start for mark in second.dependents("mark"))
    if is_subordinate or ":" in lead or lead[0] == "when" and second.relation == "advcl":
        return False
    # "Four were killed and ten wounded."
    return bool(joint.mark) or not (first.dependents("auxpass") and _may_be_a_participle(second))


def _are_joined(joint: Joint, first: Node, second: Node) -> bool:
    if joint.conjunction == "so":  # "so we could leave" is a purpose
        return bool(joint.mark) or tense_of(second) not in ("modal", "future")
    if joint.conjunction not in _OF_EQUALS:
        return joint.mark in PAUSES
    if second not in joint.reading.main_verbs:
        return False
    if not joint.conjunction:
        return _needs_no_conjunction(joint, second)
    return bool(joint.mark) or joint.is_contrast or not _is_inside_a_phrase(joint, first, second)


def _needs_no_conjunction(joint: Joint, second: Node) -> bool:
    reading = joint.reading
    if joint.mark == ";":
        return True
    if joint.mark == ",":  # the second of a list of clauses
        later = [verb for verb in reading.main_verbs if verb.place > second.place]
        return any(reading.word(verb.span.start - 1) == "and" for verb in later)
    # "One myth lives on: the pier is unsafe."
    introduces = any(w.removesuffix("s") in CONTENT_NOUNS for w in reading.words(0, joint.place))
    return not introduces and not scope.over_aside(reading, joint.place)


def _is_inside_a_phrase(joint: Joint, first: Node, second: Node) -> bool:
    """As `and` is in `between May and June, it rains`."""
    reading, subject = joint.reading, own_subject(second)
    left = reading.words(first.place, joint.place)
    is_paired = sum(word in ("between", "both") for word in left) > left.count("and")
    is_fronted = subject is not None and reading.word(subject.span.start - 1) == ","
    return is_paired or is_fronted and reading.nodes[joint.place + 1].tag not in ("IN", "RB", ",")


def _is_plain_clause(reading: Reading) -> bool:
    """It opens with its subject, or with a phrase that a comma closes."""
    subject = own_subject(reading.root)
    if subject is None or not heads_clause(reading.root) or ":" in reading.words(0, subject.place):
        return False
    return subject.span.start == 0 or reading.word(subject.span.start - 1) == ","


def _may_be_a_participle(verb: Node) -> bool:
    return can_be(verb, "VBN") and not verb.dependents("aux", "auxpass", "dobj")
