"""Cuts between two verbs of one subject, which the second sentence names again."""

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut
from ..nouns import subject_names
from ..verbs import (
    auxiliaries,
    can_be,
    is_finite,
    is_past,
    own_subject,
    subject_of,
    tense_of,
    tensed_word,
)
from .joints import Joint


def predicate_cut(joint: Joint) -> Cut | None:
    verbs = joint.verbs()
    if not verbs or not _are_two_predicates(joint, *verbs):
        return None
    reading, (first, second) = joint.reading, verbs
    subject, shared = subject_of(first), _shared_auxiliaries(first, second)
    if subject is None or subject.tag == "EX":
        return None
    obstacle = scope.over_predicate(reading, joint.place, second, is_contrast=joint.is_contrast)
    between = reading.unenclosed(first.place + 1, joint.place)
    if any(_could_be_joined(node, second) and not _has_subject(node, subject) for node in between):
        obstacle = obstacle or scope.SUBORDINATE
    return Cut(
        "predicate",
        *joint.parts,
        obstacle,
        [f"{name} {words}" for name in subject_names(reading, subject) for words in shared],
        joint.links,
        tense=tense_of(first if any(shared) else second),
        keeps_the_topic=True,
    )


def _are_two_predicates(joint: Joint, first: Node, second: Node) -> bool:
    reading = joint.reading
    if own_subject(second) or second not in reading.main_verbs or second.place == reading.end - 1:
        return False
    if any(node.tag != "RB" for node in reading.nodes[joint.start : tensed_word(second).place]):
        return False
    last = reading.nodes[joint.place - 1]
    if last is first or last.tag in ("IN", "TO", "RP") or last.tag == "RB" and last.head is first:
        return False  # "buys and sells cars"
    if joint.conjunction:
        return joint.conjunction in ("and", "but", "yet")
    return joint.mark == "," and _list_goes_on(second)


def _list_goes_on(verb: Node) -> bool:
    joints = [joint.word for joint in verb.dependents("cc")]
    return joints == ["and"] or not joints and any(map(_list_goes_on, verb.dependents("conj")))


def _shared_auxiliaries(first: Node, second: Node) -> list[str]:
    """What `was born in Oddby and raised in Callow` may have to say again. '' is for nothing.

    "... and moved to Callow" takes none. Where the tags cannot tell, the model chooses.
    """
    while not auxiliaries(first) and tense_of(first) == "none" and first.head:
        first = first.head
    words = [aux.word for aux in auxiliaries(first)]
    alone = [""] if can_be(second, "VBD") and is_past(first) else []
    if auxiliaries(second) or not words or not all(map(str.isalpha, words)):
        return [""] if tense_of(second) != "none" else alone
    passive = [" ".join(words)] if first.dependents("auxpass") and _may_be_passive(second) else []
    if words[0] in ("has", "have", "had") and can_be(second, "VBN"):
        return [words[0], *passive, *alone]
    if passive:
        return passive + alone
    if second.tag == first.tag and second.tag in ("VB", "VBG") and words[0] not in ("do", "did"):
        return [" ".join(words)]
    return [""] if is_finite(second) else []


def _could_be_joined(node: Node, second: Node) -> bool:
    """Whether a word on the way has the form of `second`, and so may be its real partner."""
    head = tensed_word(second)
    if node.relation == "amod":
        return False
    if is_finite(node):
        return can_be(head, node.tag) or is_finite(head) and "MD" in (node.tag, head.tag)
    if node.tag == "VBN" and can_be(head, "VBN"):
        return head.tag == "VBN" or _may_be_passive(second) or bool(node.dependents("aux"))
    return node.tag == head.tag


def _may_be_passive(verb: Node) -> bool:
    return can_be(verb, "VBN") and not verb.dependents("dobj", "ccomp")


def _has_subject(verb: Node, subject: Node) -> bool:
    """In `He kept what he found and left`, it is he who left in either reading."""
    own = own_subject(verb)
    return own is not None and own.tag == "PRP" and own.word == subject.word
