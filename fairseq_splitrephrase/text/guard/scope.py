"""Words whose meaning reaches over other clauses. A cut inside their reach changes what is said.

Where English leaves the reach open, it is taken to be wide: a kept sentence harms nobody.
"""

from collections.abc import Sequence
from itertools import pairwise

from . import grammar
from .grammar import verb_forms, verb_lemmas, word_set
from .reporting import opens_a_report, reporting_verbs
from .tokens import Token
from .verbs import finite_verbs, main_verb

ATTRIBUTION = "an attribution or a hedge"

_NEGATIONS = word_set(
    "not never no neither nor none nobody nothing nowhere cannot hardly scarcely rarely seldom few"
)
_CONDITIONS = word_set(
    """if unless whether provided providing assuming suppose supposing imagine otherwise lest
    whenever wherever whoever whatever contingent conditional"""
)
_CONDITION_PHRASES = (
    *("as long as", "so long as", "in case", "in the event", "on condition", "subject to"),
    *("so that", "in order", "in theory", "in principle", "in some cases", "depending on"),
)
_EXCEPTIONS = word_set(
    "only apart aside except excepting excluding barring solely exclusively either"
)
_INTENDING = word_set(  # as lemmas
    """plan intend want aim try attempt seek agree offer refuse fail decline need prevent forbid
    prohibit ban avoid stop allow permit order advise consider risk"""
)
_CONTENT_OPENERS = word_set("that whether how why what")


def reach_over_aside(before: Sequence[Token]) -> str:
    """What keeps an aside from standing alone, or ''. The thing it describes may not exist."""
    words = _words(before)
    if _is_conditional(words):
        return "a condition"
    if opens_a_report(before):
        return ATTRIBUTION
    if _is_negated(words):
        return "a negation"
    return "a modal" if _is_unreal(words) or _intends(before) else ""


def reach_over_clause(before: Sequence[Token], after: Sequence[Token]) -> str:
    """What may govern both `before` and the clause `after` a comma, or ''."""
    left, right = _words(before), _words(after)
    if _is_conditional(left) or _has_condition(right):
        return "a condition"
    if opens_a_report(before) or "according" in right:
        return ATTRIBUTION
    if "or" in _after_commas(left + right) or "either" in left and "or" not in left:
        return '"or"'
    if left[0] in _EXCEPTIONS or _EXCEPTIONS & _after_commas(left + right):
        return "an exception"
    if left[0] in _NEGATIONS - {"no", "neither"}:
        return "a negation"
    if _opens_with_a_limit(before):
        return "an opening phrase"
    if _ends_in_a_limit(before) or _has_content_clause(before):
        return "a subordinate clause"
    return "a plan" if _intends(before) and {"will", "would"}.intersection(right) else ""


def reach_over_phrase(before: Sequence[Token], after: Sequence[Token], *, comma: bool) -> str:
    """With no comma, or no subject of its own, `after` may belong to any phrase of `before`."""
    left = _words(before)
    if reach := reach_over_clause(before, after):
        return reach
    if _is_negated(left) or "without" in left:
        return "a negation"
    if _EXCEPTIONS.intersection(left + _words(after)):
        return "an exception"
    right = _words(after)
    has_or_clause = "or" in right and main_verb(after[right.index("or") + 1 :])
    if not comma and ("or" in left or has_or_clause):
        return '"or"'
    if grammar.SUBORDINATORS.intersection(left) or len(finite_verbs(before)) > 1:
        return "a subordinate clause"
    if main_verb(after) and (reporting_verbs(before) or grammar.TIMING.intersection(left[-6:])):
        return "a subordinate clause"  # "says Oddby and Callow are flooded"
    if _is_unreal(left) or _intends(before) and verb_forms(after[0].text) & {"VB", "VBG"}:
        return "a modal"
    return ""


def _words(tokens: Sequence[Token]) -> list[str]:
    # A capital inside a sentence marks a name: May, Hope.
    return [
        token.text if place and token.text.istitle() else token.word
        for place, token in enumerate(tokens)
    ]


def _after_commas(words: list[str]) -> set[str]:
    return {word for previous, word in pairwise(words) if previous == ","}


def _has_condition(words: list[str]) -> bool:
    text = f" {' '.join(words)} "
    phrased = any(f" {phrase} " in text for phrase in _CONDITION_PHRASES)
    return phrased or "should" in _after_commas(words) or not _CONDITIONS.isdisjoint(words)


def _is_conditional(words: list[str]) -> bool:
    return words[0] in ("had", "should", "were") or _has_condition(words)


def _is_negated(words: list[str]) -> bool:
    return any(word in _NEGATIONS or word.endswith("n't") for word in words)


def _is_unreal(words: list[str]) -> bool:
    return not (grammar.MODALS - {"will"}).isdisjoint(words)


def _intends(tokens: Sequence[Token]) -> bool:
    return any(
        verb_lemmas(token.text) & _INTENDING and "to" in _words(tokens[place : place + 4])
        for place, token in enumerate(tokens)
    )


def _opens_with_a_limit(tokens: Sequence[Token]) -> bool:
    """`When it rains, ...` or `On Sundays, ...` goes for every clause of its sentence.

    A time or place before a past event does too, but the event is true without it.
    """
    words = [word for word in _words(tokens) if word not in ("but", "and", "however", ",")]
    if words[0] in grammar.SUBORDINATORS - {"that"} or words[0] in ("without", "under"):
        return True
    if words[0] in grammar.TIMING and len(finite_verbs(tokens)) > 1:
        return True
    verb = tokens[main_verb(tokens) or 0].text
    return words[0] in grammar.PREPOSITIONS | grammar.TIMING and "VBD" not in verb_forms(verb)


def _ends_in_a_limit(tokens: Sequence[Token]) -> bool:
    """A clause after `... when it rains` may be more of the same `when`."""
    last_verb = max(finite_verbs(tokens), default=0)
    is_past = "VBD" in verb_forms(tokens[last_verb].text)
    return not is_past and any(token.text in ("when", "where") for token in tokens[:last_verb])


def _has_content_clause(tokens: Sequence[Token]) -> bool:
    """A `that` inside the subject, or with its verb straight after it, opens none."""
    verb = main_verb(tokens) or 0
    return any(
        token.word != "that" or not verb_forms(following.text)
        for token, following in pairwise(tokens[verb:])
        if token.word in _CONTENT_OPENERS
    )
