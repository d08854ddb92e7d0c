"""Cuts at an aside that needs `is` or `was`: `Bo, a pilot,` or `The pier, built in 1902,`."""

from dataclasses import replace

from .. import scope
from ..cut import Cut
from ..nouns import has_a_year, is_name, is_noun, is_person, is_plural
from ..verbs import is_one_of, is_past
from ..vocabulary import ASSERTING, COORDINATORS
from .asides import Aside


def apposition_cuts(aside: Aside) -> list[Cut]:
    head = aside.head
    if not aside.nouns:
        return []
    if head.relation in ("appos", "conj") and is_noun(head) or head.word == "one":
        return _noun_phrase(aside)
    if (head.relation, head.tag) == ("acl", "VBN") and head.place <= aside.start + 1:
        return _participle(aside)
    return []


def _noun_phrase(aside: Aside) -> list[Cut]:
    reading, noun, host = aside.reading, aside.head, aside.nouns[0]
    is_role = is_person(noun) or host.is_person and (is_name(noun) or noun.word == "one")
    if not _describes_host(aside, is_role=is_role) or _may_be_a_list(aside):
        return []
    # A past story may say who somebody is or was, so the model chooses.
    is_story = is_past(reading.root) and not is_one_of(reading.root, ASSERTING)
    verbs = _be(aside) if is_story else _be(aside)[:1]
    if is_name(host):  # who a name is holds under any scope
        return replace(aside, obstacle="").about(
            host, verbs, aside.text(), "name", is_human=is_role
        )
    return aside.about(host, verbs, aside.text(), "remark", is_human=is_role)


def _describes_host(aside: Aside, *, is_role: bool) -> bool:
    noun, (host, *others) = aside.head, aside.nouns
    first, is_subject = aside.reading.nodes[aside.start], host.relation.startswith("nsubj")
    if noun.is_person or first.tag in ("RB", "CC") or is_plural(host) != (noun.tag == "NNS"):
        return False
    if aside.reading.unenclosed(0, aside.start - 1)[-1] is not host or host.relation == "conj":
        return False
    if any(is_person(other) == is_role for other in others):
        return False  # in "the mayor of Oddby, a small town", only one noun is of the right kind
    if noun.relation == "conj":
        return is_role and host.is_person and is_subject
    if first.word in ("a", "an"):  # which, after the verb, may sum up the whole clause
        return is_subject or is_role and is_name(host)
    return is_name(host) and (is_role or not is_name(noun))


def _may_be_a_list(aside: Aside) -> bool:
    """`visited Oddby, the pier and the mill`."""
    reading = aside.reading
    clause_follows = any(verb.span.start == aside.stop + 2 for verb in reading.main_verbs)
    if reading.word(aside.stop + 1) in ("and", "or") and not clause_follows:
        return True
    has_joint = not COORDINATORS.isdisjoint(reading.words(aside.start, aside.stop))
    is_role = aside.nouns[0].is_person and reading.word(aside.start) != "the"
    return has_joint and not is_role and reading.verb_before(aside.start) is not None


def _participle(aside: Aside) -> list[Cut]:
    reading, verb = aside.reading, aside.head
    if aside.nouns != [verb.head] or not verb.dependents("prep", "agent"):
        return []
    obstacle = aside.obstacle or scope.over_participle(reading, verb)
    verbs = _be(aside)[1:] if has_a_year(reading.nodes[aside.start : aside.stop]) else _be(aside)
    return replace(aside, obstacle=obstacle).about(aside.nouns[0], verbs, aside.text(), "remark")


def _be(aside: Aside) -> list[str]:
    return ["are", "were"] if is_plural(aside.nouns[0]) else ["is", "was"]
