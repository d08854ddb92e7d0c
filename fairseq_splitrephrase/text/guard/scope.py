"""Words whose meaning reaches over other clauses. A cut inside their reach changes what is said.

Each function names what reaches over a cut, or returns ''. Where English leaves the reach open, it
is taken to be wide: a kept sentence harms nobody. The checks go by words and their order as far as
they can, so that one wrong arc in the tree does not hide a scope.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..syntax.tree import Node
from .nouns import has_a_year, is_name, is_person
from .reading import Reading
from .verbs import can_be, is_event, is_finite, is_one_of, is_past, own_subject, subject_of
from .vocabulary import (
    ASSERTING,
    CONDITION_PHRASES,
    CONDITIONS,
    CONTENT_NOUNS,
    EXCEPTIONS,
    FREQUENCIES,
    HEDGES,
    INTENDING,
    MODALS,
    NEGATIONS,
    PERIODS,
    PRONOUNS,
    REPORTING,
    SUBORDINATORS,
    TIMING,
    word_set,
)

ATTRIBUTION = "an attribution or a hedge"
CONDITION = "a condition"
RESTRICTION = "a restriction"
SUBORDINATE = "a subordinate clause"

_LINKS = word_set("but and yet so however meanwhile instead also ,")
_STATES = word_set(
    """based born built called created described designed established followed founded known led
    located made named opened owned published run situated written"""
)
_SAYS_MORE = word_set("said says added adds believes insisted insists argued argues")
_LIMITS = TIMING - {"as"} | word_set("when while where within without")
_CONTENT_OPENERS = word_set("that whether how why what")


def over_aside(reading: Reading, place: int, start: int = 0) -> str:
    """What an aside describes may not exist, or be only somebody's claim."""
    left = _in_reach(reading, place, start)
    words = _words(left)
    if _is_conditional(_words(reading.unenclosed(start, place))):
        return CONDITION
    if opens_a_report(left):
        return ATTRIBUTION
    if NEGATIONS.intersection(words):
        return "a negation"
    return "a modal" if MODALS.intersection(words) or _intends(left) else ""


def over_clause(
    reading: Reading, place: int, *, is_contrast: bool = False, second: Reading | None = None
) -> str:
    """For a clause after a comma, which may have been parsed apart, as `second`.

    What closes a contrast does not reach back over it.
    """
    left, verb = _in_reach(reading, place), reading.verb_before(place)
    words = _words(left)
    right = _words(second.unenclosed(0) if second else reading.unenclosed(place))
    closing = [] if is_contrast else right
    if _is_conditional(_words(reading.unenclosed(0, place))) or _has_condition(closing):
        return CONDITION
    if "according" in right or opens_a_report(left) and not _report_is_over(reading, place):
        return ATTRIBUTION
    if "or" in _after_commas(words + right) or "either" in words and "or" not in words:
        return '"or"'
    if EXCEPTIONS.intersection([*words[:1], *_after_commas(words + closing)]):
        return "an exception"
    if set(words[:1]) & NEGATIONS - {"no", "neither"}:
        return "a negation"
    if any(a == "not" and b in ("only", "just", "merely", "because") for a, b in pairwise(words)):
        return "a negation"
    if verb is None or _opens_with_a_limit(reading, left):
        return "an opening phrase"
    if _is_a_rule(reading, verb, right):
        return RESTRICTION
    after_verb = [node for node in left if node.place > verb.place]
    is_limited = not is_past(verb) and {"when", "where"}.intersection(_words(after_verb))
    if is_limited or _opens_content(after_verb) and not _report_is_over(reading, place):
        return SUBORDINATE
    return "a plan" if _intends(left) and {"will", "would"}.intersection(right) else ""


def over_phrase(reading: Reading, place: int) -> str:
    """For words that belong to the clause before them, and so stand under all that it does."""
    words = _words(_in_reach(reading, place))
    if obstacle := over_clause(reading, place) or over_aside(reading, place):
        return obstacle
    return "an exception" if EXCEPTIONS.intersection(words) else ""


def over_predicate(reading: Reading, place: int, second: Node, *, is_contrast: bool) -> str:
    """For a verb that shares its subject with the one before `place`."""
    left, first = _in_reach(reading, place), reading.verb_before(place)
    subject = first and subject_of(first)
    assert first and subject
    if first.tag == second.tag and is_one_of(first, ASSERTING) and second.word in _SAYS_MORE:
        return over_aside(reading, first.place)  # "admitted that ..., but added that"
    if obstacle := over_clause(reading, place, is_contrast=is_contrast):
        return obstacle
    words, right = _words(left), _words(reading.unenclosed(place))
    shared = _words([node for node in left if node.place < subject.span.stop])
    if opens_a_report(left):
        return ATTRIBUTION
    if NEGATIONS.intersection(shared if is_contrast else words):
        return "a negation"
    if EXCEPTIONS.intersection(shared if is_contrast else words + right):
        return "an exception"
    if "or" in words or any(n.word == "or" and n.head is second for n in reading.nodes):
        return '"or"'
    if MODALS.intersection(words) and not second.dependents("aux"):
        return "a modal"
    if FREQUENCIES.intersection(words) and not is_contrast:
        return RESTRICTION
    if is_event(first):
        return ""
    # "Tenants with a dog pay more and sign a form when they move in" is one rule.
    is_definite = is_name(subject) or "the" in _words(subject.dependents("det"))
    if _is_restricted(reading, subject) or subject.dependents("prep") and not is_definite:
        return RESTRICTION
    return "" if is_contrast else closing_limit(reading, place)


def over_commands(reading: Reading, place: int, *, is_forbidden: bool) -> str:
    """For two imperatives. `is_forbidden` says that the second has a negation of its own."""
    words = _words(reading.unenclosed(0))
    if _is_conditional(words):
        return CONDITION
    if NEGATIONS.intersection(reading.words(0, place)) and not is_forbidden:
        return "a negation"
    if EXCEPTIONS.intersection(words):
        return "an exception"
    return '"or"' if "or" in words else closing_limit(reading, place)


def closing_limit(reading: Reading, place: int) -> str:
    """In `it is free and works offline for a month`, the month may go for both."""
    verb, right = reading.verb_before(place), reading.unenclosed(place)
    has_limit = _LIMITS.intersection(_words(right)) or any(
        noun.word in PERIODS or is_person(noun)
        for node in right
        if node.word in ("for", "in", "among")
        for noun in node.dependents("pobj")
    )
    return RESTRICTION if has_limit and not (verb and is_event(verb)) else ""


def over_participle(reading: Reading, participle: Node) -> str:
    """`Stored in a fridge, it lasts a year` is a condition. Only the sense tells it from a fact."""
    is_dated = has_a_year(reading.nodes[participle.span.start : participle.span.stop])
    is_fact = is_dated or participle.word in _STATES or is_event(reading.root)
    return "" if is_fact else CONDITION


def opens_a_report(nodes: Sequence[Node]) -> bool:
    """Whether a hedge, or a reported clause that may still be going on, is among the words."""
    if HEDGES.intersection(_words(nodes)):
        return True
    for node, following in pairwise(nodes):
        if node.word.removesuffix("s") in CONTENT_NOUNS and following.word == "that":
            return True
        if node.word in ("almost", "nearly") and is_finite(following):
            return True
    verb = next((i for i, node in enumerate(nodes) if is_one_of(node, REPORTING)), len(nodes))
    return any(
        is_finite(node)
        or node.word in ("that", ":")
        or previous.word == "to"
        and node.tag == "VB"
        or (previous.word == "of" or previous is nodes[verb])
        and can_be(node, "VBG")
        for previous, node in pairwise(nodes[verb:])
    )


def any_scope(reading: Reading) -> str:
    """What could reach over a cut somewhere in the sentence."""
    words = _words(reading.nodes)
    if EXCEPTIONS.intersection(words):
        return "an exception"
    return '"or"' if "or" in words else over_aside(reading, reading.end)


def _report_is_over(reading: Reading, place: int) -> bool:
    """In "denied that it had gone, and its shares rose", the tense returns to the story's own."""
    reporter = reading.verb_before(place)
    following = next((verb for verb in reading.main_verbs if verb.place > place), None)
    if not reporter or not following or not own_subject(following):
        return False
    if HEDGES.intersection(reading.words(0, place)) or reading.word(place) == "and":
        return False
    if "but" in reading.words(place, place + 2) and following.word in ("said", "says"):
        return True  # another speaker answers
    reported = {node.word for node in reading.nodes[reporter.place + 1 : place] if is_finite(node)}
    is_story = reporter.tag == following.tag == "VBD" and following.word != "had"
    return is_story and reported in ({"had"}, {"would"})


def _in_reach(reading: Reading, stop: int, start: int = 0) -> list[Node]:
    """The words before `stop`, without the modifiers that ended before their clause's verb."""
    verb = reading.verb_before(stop)
    finished = {
        place
        for node in reading.nodes[: verb.place if verb else 0]
        if node.relation in ("relcl", "appos", "acl")
        for place in node.span
    }
    return [node for node in reading.unenclosed(start, stop) if node.place not in finished]


def _words(nodes: Sequence[Node]) -> list[str]:
    # A capital inside a sentence marks a name: May, Hope.
    words = [node.text if node.place and node.text.istitle() else node.word for node in nodes]
    return [word for before, word in pairwise(["", *words]) if (before, word) != ("a", "few")]


def _after_commas(words: list[str]) -> set[str]:
    return {word for previous, word in pairwise(words) if previous == ","}


def _has_condition(words: list[str]) -> bool:
    text = f" {' '.join(words)} "
    return any(f" {p} " in text for p in CONDITION_PHRASES) or not CONDITIONS.isdisjoint(words)


def _is_conditional(words: list[str]) -> bool:
    openers = {"had", "should", "were", "provided", "providing"}
    return not openers.isdisjoint(words[:1]) or _has_condition(words)


def _intends(nodes: Sequence[Node]) -> bool:
    return any(
        is_one_of(node, INTENDING) and {"to", "for", "from"}.intersection(_words(nodes[i : i + 4]))
        for i, node in enumerate(nodes)
        if node.relation != "acl"
    )


def _opens_with_a_limit(reading: Reading, left: Sequence[Node]) -> bool:
    """`When it rains, ...` or `On Sundays, ...` goes for every clause of its sentence.

    A time or place before a past event does too, but the event is true without it.
    """
    verb = reading.main_verbs[0]
    subject = own_subject(verb)
    opening = [n for n in left if subject and n.place < subject.span.start and n.word not in _LINKS]
    words = set(_words(opening))
    if subject is None or words & {"without", "under", *CONTENT_NOUNS}:
        return True
    if is_past(verb) or {"although", "though", "despite"} & set(_words(opening[:1])):
        return False
    is_adverb = all(node.tag == "RB" and node.word in ("now", "still", "then") for node in opening)
    return not is_adverb and not (is_event(verb) and words.isdisjoint(SUBORDINATORS))


def _is_a_rule(reading: Reading, verb: Node, right: list[str]) -> bool:
    """`A pupil who cheats fails, and the dean is told` has an `if` in all but name."""
    subject = subject_of(verb)
    if subject is None or is_event(verb) or is_name(subject):
        return False
    is_any = reading.word(subject.span.start) in ("a", "an", "any", "anyone", "every", "each")
    return _is_restricted(reading, subject) and (is_any or not PRONOUNS.isdisjoint(right))


def _is_restricted(reading: Reading, noun: Node) -> bool:
    clauses = noun.dependents("relcl", "acl")
    return any(reading.word(reading.phrase(clause).start - 1) != "," for clause in clauses)


def _opens_content(nodes: Sequence[Node]) -> bool:
    """A `that` with its verb straight after it opens a relative clause, which is no content."""
    return any(
        node.word != "that" or not is_finite(following) and node.relation != "det"
        for node, following in pairwise(nodes)
        if node.word in _CONTENT_OPENERS
    )
