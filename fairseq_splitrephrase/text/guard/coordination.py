"""Cuts after a whole clause: at `and`, `but`, a semicolon, and the like."""

from collections.abc import Sequence

from . import grammar
from .cut import Cut
from .grammar import after_adverbs, finite_verbs, main_verb, verb_forms
from .phrases import MIN_TOKENS, commas_in, is_clause, is_participle
from .tokens import Token

_AFTER_A_COMMA = grammar.word_set("so yet while whereas although though where")
_NOUN_STARTS = grammar.DETERMINERS | grammar.SUBJECT_PRONOUNS | {"each", "neither"}


def cut_after_clause(
    tokens: Sequence[Token], place: int, verb: int, subject: range | None
) -> Cut | None:
    """The cut at `place`, in a clause whose main verb is at `verb`."""
    text = tokens[place].text
    joint_place = place + (text in (",", ";"))
    joint = tokens[joint_place].text
    if joint in ("and", "but") or text == "," and joint in _AFTER_A_COMMA:
        first = joint_place + 1 + (tokens[joint_place + 1].text == ",")
        body = range(first, len(tokens))
        if len(body) < MIN_TOKENS:
            return None
        if _starts_predicate(tokens[first:], tokens[verb]):
            is_shared = (
                subject
                and joint in ("and", "but", "yet")
                and not _shares_object(tokens, place, verb)
            )
            return Cut("predicate", place, len(tokens), body, subject, joint) if is_shared else None
        if _starts_clause(tokens, place, first, verb):
            return Cut("clause", place, len(tokens), body, joint=joint)
        return None

    body, rest = range(place + 1, len(tokens)), tokens[place + 1 :]
    if text == ";" and is_clause(rest) and all(token.text != ":" for token in tokens[:place]):
        return Cut("clause", place, len(tokens), body)
    if text == "," and _starts_listed_clause(rest):
        return Cut("clause", place, len(tokens), body)
    if text == "," and subject and is_participle(joint, "VBG") and len(rest) >= MIN_TOKENS:
        in_list = commas_in(tokens[max(verb, place - 6) : place]) or any(
            t.text == "and" for t in rest
        )
        if not in_list and not finite_verbs(rest):
            return Cut("participle", place, len(tokens), body, subject, "ing")
    return None


def _starts_predicate(rest: Sequence[Token], first_verb: Token) -> bool:
    """Whether `rest` opens with a second verb for the subject of `first_verb`."""
    place = after_adverbs(rest, 0)
    head, following = rest[place], rest[place + 1 :]
    if grammar.is_auxiliary(head):
        return "'" not in head.word or head.word.endswith("n't")
    forms = verb_forms(head.text) if head.text.islower() else frozenset()
    if not forms or not following or main_verb(rest) in (1, 2):
        return False
    if "VBD" in forms and "VB" not in forms:
        # In "new and used cars" it is an adjective, so before a plain noun it is not trusted.
        return (
            not following[0].text.islower()
            or not grammar.can_be_noun(following[0].text)
            or following[0].word
            in grammar.DETERMINERS | grammar.PREPOSITIONS | {"that", "it", "them", "him"}
            or "VBG" in verb_forms(following[0].text)
        )
    is_present = "VBZ" in verb_forms(first_verb.text) or first_verb.text == "will"
    is_verb = not grammar.can_be_noun(head.text) or following[0].word in grammar.DETERMINERS | {
        "to"
    }
    return "VBZ" in forms and is_present and is_verb


def _shares_object(tokens: Sequence[Token], place: int, verb: int) -> bool:
    """As the verbs do in `buys and sells cars`, or `was closed, sold and rebuilt in May`."""
    last = tokens[place - 1].text
    is_verb = place - 1 == verb or "VBN" in verb_forms(last) or last in grammar.PREPOSITIONS
    return last.islower() and (is_verb or tokens[place - 2].text == ",")


def _starts_clause(tokens: Sequence[Token], place: int, first: int, verb: int) -> bool:
    rest = tokens[first:]
    if not is_clause(rest):
        return False
    if rest[0].word in grammar.SUBJECT_PRONOUNS - {"there"} or tokens[first - 1].text == "but":
        return (
            rest[0].word != "i" or tokens[place].text != "and" or tokens[place - 1].text.islower()
        )
    if tokens[first - 1].text == "where":
        return False
    earlier_commas = commas_in(tokens[verb:place])
    if earlier_commas and not is_clause(tokens[verb + earlier_commas[-1] + 1 : place]):
        # "a torch, a blanket, and a map printed in Oddby" is a list, unless the verb is sure.
        return tokens[place].text != "and" and _has_sure_verb(rest)
    if tokens[place].text != "and":
        return True
    is_paired = any(token.word in ("between", "both") for token in tokens[verb:place])
    return not is_paired and _has_sure_verb(rest)


def _has_sure_verb(clause: Sequence[Token]) -> bool:
    """One that can be neither a noun nor a participle, soon after the subject starts."""
    place = main_verb(clause) or 0
    word = clause[place].text
    is_sure = grammar.is_auxiliary(clause[place]) or not (
        grammar.can_be_noun(word) or "VBN" in verb_forms(word)
    )
    takes_object = any(
        token.word in grammar.ARTICLES | {"that"} for token in clause[place + 1 : place + 2]
    )
    return (is_sure or takes_object) and place <= 8 and not commas_in(clause[:place])


def _starts_listed_clause(rest: Sequence[Token]) -> bool:
    """The second clause of `A is big, B is small, and C is gone`."""
    commas = commas_in(rest[:-1])
    listed = any(rest[comma + 1].text == "and" for comma in commas)
    return listed and rest[0].word in _NOUN_STARTS and is_clause(rest[: commas[0]])
