"""Cuts at a relative clause that is set off: `..., which closed in May`."""

from itertools import pairwise

from ...syntax.tree import Node
from ..cut import Cut
from ..nouns import is_name, is_person, is_plural, names
from ..verbs import heads_clause, is_one_of, own_subject, tensed_word
from ..vocabulary import COORDINATORS, RELATIVES, RESULTS
from .asides import Aside


def relative_cuts(aside: Aside) -> list[Cut]:
    words, subject = aside.reading.words(aside.start, aside.stop), own_subject(aside.head)
    if aside.head.relation not in ("relcl", "advcl", "ccomp") or subject is None:
        return []
    if any(a in COORDINATORS and b in RELATIVES for a, b in pairwise(words)):
        return []  # "which is old and whose roof leaks"
    if words[0] in ("who", "which") and subject.place == aside.start and words[1] != ",":
        return _as_subject(aside, words[0])
    if words[0] == "whose" and subject.span.start == aside.start:
        return _as_owner(aside)
    if not heads_clause(aside.head) or not aside.is_last:
        return []
    is_place = aside.nouns and (is_name(aside.nouns[0]) or aside.nouns[0].relation == "pobj")
    if words[0] == "where" and is_place:
        return aside.afterwards(["there,"], aside.text(1))
    if words[0] in ("in", "after", "during") and words[1] == "which" != subject.word:
        return aside.afterwards([f"{words[0]} this,"], aside.text(2 + (words[2] == ",")))
    return []


def _as_subject(aside: Aside, pronoun: str) -> list[Cut]:
    verb, host = aside.head, _host(aside, pronoun)
    if pronoun == "who" or not aside.is_last:
        is_human = pronoun == "who"
        return aside.about(host, [""], aside.text(1), "remark", is_human=is_human) if host else []
    # It may be about the whole clause, and "this" leaves that as open as it was.
    is_verdict = verb.dependents("acomp", "ccomp") or is_one_of(verb, RESULTS)
    openings = names(aside.reading, host) if host and not is_verdict else []
    if _agrees(verb, plural=False):
        openings.append("this")
    if not _agrees(verb, plural=False) or is_plural(aside.reading.nodes[aside.start - 2]):
        openings.append("these")
    return aside.afterwards(openings, aside.text(1))


def _as_owner(aside: Aside) -> list[Cut]:
    if len(aside.nouns) != 1 or not is_name(aside.nouns[0]) or aside.nouns[0].text.endswith("s"):
        return []
    ending = "’s" if "’" in aside.reading.sentence else "'s"
    owners = [name + ending for name in names(aside.reading, aside.nouns[0])]
    return aside.afterwards(owners, aside.text(1))


def _host(aside: Aside, pronoun: str) -> Node | None:
    """The one noun that fits. In `the owner of the mill, which`, the pronoun tells."""
    nouns = aside.nouns
    if len(nouns) > 1:
        nouns = [noun for noun in nouns if is_person(noun) == (pronoun == "who")]
    nouns = [n for n in nouns if _agrees(aside.head, plural=is_plural(n)) and n.tag != "CD"]
    return nouns[0] if len(nouns) == 1 and nouns[0].relation != "conj" else None


def _agrees(verb: Node, *, plural: bool) -> bool:
    word = tensed_word(verb)
    if word.tag == "VBZ" or word.word == "was":
        return not plural
    return plural or not (word.tag == "VBP" or word.word == "were")
