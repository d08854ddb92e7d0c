"""Which noun an aside is about, and the words that may stand for a noun in a new sentence."""

import re

from ..syntax.tree import Node
from .reading import Reading
from .verbs import is_finite, is_verb
from .vocabulary import GENDERS, STOPS, SUBORDINATORS, word_set

_PEOPLE = word_set(
    """people child children woman women boy girl son daughter mother father wife husband friend
    couple family chief head boss chair expert pilot poet judge king queen prince princess student
    president resident patient tenant client agent assistant defendant colleague employee official
    executive secretary architect nurse coach star victim mp staff police analyst candidate
    mayor author senator governor tailor survivor"""
)
_PERSON_ENDING = re.compile(r"(?:[^aeiou]er|eer|[st]or|ist|ian|man|men)s?$")
_NOT_PEOPLE = word_set(
    """number order matter water paper letter chapter center quarter winter summer border power
    corner river tower answer offer computer sector factor reactor sensor motor list"""
)
_EMPTY_HEADS = word_set("lot number couple majority rest half part kind sort type percent % one")
_DEFINITE = word_set("the this these that those")
_REFERS_TO_NOTHING = word_set("no any every each few neither none all nobody nothing anyone only")
_QUANTIFIERS = word_set("some many most more less fewer several other such")
_IN_A_NAME = word_set("mr mr. mrs mrs. ms ms. dr dr. sir lord lady de van von der da al bin")
_LONGEST_NAME = 6


def is_noun(node: Node) -> bool:
    return node.tag.startswith("NN")


def is_name(node: Node) -> bool:
    return node.tag.startswith("NNP")


def is_plural(noun: Node) -> bool:
    if noun.word in _EMPTY_HEADS or not is_noun(noun) and noun.tag != "PRP":
        wholes = [whole for of in noun.dependents("prep") for whole in of.dependents("pobj")]
        return noun.word != "one" and any(map(is_plural, wholes))
    is_joined = bool(noun.dependents("conj"))
    return is_joined or noun.tag == "NNS" or noun.word in ("they", "we", "you")


def is_person(noun: Node) -> bool:
    if is_name(noun):
        return noun.is_person
    forms = {noun.word, noun.word.removesuffix("s")}
    if not is_noun(noun) or forms & _NOT_PEOPLE:
        return False
    return bool(forms & _PEOPLE or _PERSON_ENDING.search(noun.word))


def has_a_year(nodes: list[Node]) -> bool:
    return any(node.text.isdigit() and len(node.text) == 4 for node in nodes)


def nouns_before(reading: Reading, place: int) -> list[Node]:
    """Those that an aside at `place` could be about: `a pilot from Oddby` has two."""
    nouns: list[Node] = []
    for node in reversed(reading.unenclosed(0, place)):
        ends_the_phrase = is_finite(node) or is_verb(node) and node.relation not in ("amod", "acl")
        if ends_the_phrase or node.word in STOPS | SUBORDINATORS:
            # In "Oddby, Kent, which" the comma is part of a name.
            is_address = node.word == "," and is_name(reading.nodes[node.place - 1]) and nouns
            return [] if is_address and is_name(nouns[-1]) and not nouns[-1].is_person else nouns
        is_head = node.relation not in ("compound", "poss", "nmod", "amod", "nummod")
        is_title = nouns and nouns[-1].head is node and nouns[-1].relation == "appos"
        if is_head and not is_title and (is_noun(node) or node.tag in ("CD", "PRP")):
            nouns.append(node)
    return nouns


def names(reading: Reading, noun: Node) -> list[str]:
    """The noun said again, with what tells it from others. Never a noun from its modifiers."""
    if noun.tag == "PRP":
        return [reading.lowered(noun.place, noun.place + 1)] if noun.relation != "pobj" else []
    whole = _without_asides(reading, noun)
    words = reading.words(whole.start, noun.place + 1)
    if not is_noun(noun) or (_REFERS_TO_NOTHING | STOPS).intersection(words):
        return []
    if noun.is_person and not noun.dependents("conj"):
        whole = _personal_name(reading, noun)
    is_bare = not noun.dependents("det", "nummod") and _QUANTIFIERS.isdisjoint(words)
    is_definite = words[0] in _DEFINITE or is_bare and (is_name(noun) or noun.dependents("poss"))
    found = []
    can_be_repeated = is_definite or is_bare and noun.relation.startswith("nsubj")
    if can_be_repeated and len(whole) <= _LONGEST_NAME and reading.can_cut(whole.start):
        found = [reading.lowered(whole.start, whole.stop)] * reading.can_cut(whole.stop)
    if not found or len(whole) > noun.place + 1 - whole.start:
        found += _shortened(reading, noun, is_definite=bool(is_definite))
    return found


def _shortened(reading: Reading, noun: Node, *, is_definite: bool) -> list[str]:
    """`the mill` for `a mill on the river`."""
    if noun.word in _EMPTY_HEADS or noun.dependents("conj", "poss") or is_name(noun):
        return []
    modifiers = noun.dependents("amod", "compound", "nmod")
    start = min([noun.place, *(modifier.span.start for modifier in modifiers)])
    if noun.place - start > 2 and reading.words(0).count(noun.word) == 1:
        start = noun.place
    is_relative = _QUANTIFIERS.intersection(reading.words(start, noun.place))
    if is_relative or reading.word(noun.span.start) == "another":
        return []
    if not reading.can_cut(start) or not reading.can_cut(noun.place + 1):
        return []
    # "Some people left. The people cried." would widen it.
    article = "these" if is_plural(noun) and not is_definite else "the"
    return [f"{article} {reading.lowered(start, noun.place + 1)}"]


def subject_names(reading: Reading, subject: Node, *, is_human: bool = False) -> list[str]:
    """With pronouns, which a reader takes for the subject of the sentence before."""
    found = names(reading, subject)
    is_empty = _REFERS_TO_NOTHING.intersection(reading.words(subject.span.start, subject.place + 1))
    if subject.tag in ("PRP", "EX") or is_empty or reading.is_reported:
        return found
    if is_plural(subject):
        return [*found, "they"]
    if is_human or is_person(subject):
        return found + _stated_gender(reading, subject)
    # A name with no article may be a person's that the tagger missed.
    is_thing = subject.tag == "NN" or subject.tag == "NNP" and subject.dependents("det")
    return [*found, "it"] if is_thing or subject.word == "this" else found


def _personal_name(reading: Reading, noun: Node) -> range:
    """`Ada Fenn`, of `the pilot Ada Fenn`."""
    start = noun.place
    while start and (reading.nodes[start - 1].is_person or reading.word(start - 1) in _IN_A_NAME):
        start -= 1
    return range(start, noun.place + 1)


def _without_asides(reading: Reading, noun: Node) -> range:
    span = reading.phrase(noun)
    ends = (p for p in range(noun.place + 1, span.stop) if reading.word(p) in STOPS | {"("})
    stop = next(ends, span.stop)
    is_cut_short = any(other.place > stop for other in noun.dependents("conj"))
    return range(span.start, span.stop if is_cut_short else stop)


def _stated_gender(reading: Reading, subject: Node) -> list[str]:
    """Only one that the sentence gives, and gives for its subject."""
    if subject.dependents("poss"):
        return []
    if title := GENDERS.get(reading.word(subject.span.start).rstrip(".")):
        return [title] if reading.nodes[subject.span.start].relation == "compound" else []
    for node in reading.nodes[subject.place + 1 :]:
        if is_person(node) or is_name(node):
            break  # from here on, a pronoun may be somebody else's
        if node.word in GENDERS and (node.tag == "PRP$" or node.word.endswith("self")):
            return [GENDERS[node.word]]
    return []
