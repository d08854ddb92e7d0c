"""Cuts after a whole clause: at `and`, `but`, a semicolon, and the like."""

from collections.abc import Sequence

from . import grammar
from .cut import Cut
from .grammar import after_adverbs, finite_verbs, main_verb, verb_forms
from .phrases import MIN_TOKENS, commas_in, is_clause, is_participle
from .tokens import Token, texts

_AFTER_A_COMMA = grammar.word_set("so yet while whereas although though where")
_AFTER_A_VERB = grammar.DETERMINERS | grammar.PREPOSITIONS | {"that", "it", "them", "him"}
_LONGEST_SUBJECT = 8
_NOUN_STARTS = grammar.DETERMINERS | grammar.SUBJECT_PRONOUNS | {"each", "neither"}


def cut_after_clause(
    tokens: Sequence[Token], place: int, verb: int, subject: range | None
) -> Cut | None:
    """The cut at `place`, in a clause whose main verb is at `verb`."""
    text = tokens[place].text
    joint_place = place + (text in (",", ";"))
    joint = tokens[joint_place].text
    if joint in ("and", "but", "because") or text == "," and joint in _AFTER_A_COMMA:
        first = joint_place + 1 + (tokens[joint_place + 1].text == ",")
        kind, rest = _kind_after_joint(tokens, place, first, joint, verb), range(first, len(tokens))
        if kind == "predicate" and subject:
            return Cut("predicate", place, len(tokens), rest, subject, joint)
        return Cut("clause", place, len(tokens), rest, joint=joint) if kind == "clause" else None

    body, after = range(place + 1, len(tokens)), tokens[place + 1 :]
    if text == ";" and is_clause(after) and ":" not in texts(tokens[:place]):
        return Cut("clause", place, len(tokens), body)
    if text == "," and _starts_listed_clause(after):
        return Cut("clause", place, len(tokens), body)
    if text == "," and subject and is_participle(joint, "VBG") and len(after) >= MIN_TOKENS:
        in_list = "," in texts(tokens[max(verb, place - 6) : place]) or "and" in texts(after)
        if not in_list and not finite_verbs(after):
            return Cut("participle", place, len(tokens), body, subject, "ing")
    return None


def _kind_after_joint(
    tokens: Sequence[Token], place: int, first: int, joint: str, verb: int
) -> str:
    """Whether the tokens from `first` on are a "clause", a "predicate", or neither."""
    rest = tokens[first:]
    if len(rest) < MIN_TOKENS:
        return ""
    if joint == "because":
        is_qualified = grammar.is_adverb(tokens[place - 1].word) or rest[0].text == "of"
        is_whole = place > verb + 1 and not is_qualified and not commas_in(rest)
        return "clause" if is_whole and is_clause(rest) else ""
    if _starts_predicate(rest, tokens[verb]):
        is_whole = joint in ("and", "but", "yet") and not _shares_object(tokens, place, verb)
        return "predicate" if is_whole else ""
    return "clause" if _starts_clause(tokens, place, first, verb) else ""


def _starts_predicate(rest: Sequence[Token], first_verb: Token) -> bool:
    """Whether `rest` opens with a second verb for the subject of `first_verb`."""
    place = after_adverbs(rest, 0)
    head, following = rest[place], rest[place + 1 :]
    if grammar.is_auxiliary(head):
        return "'" not in head.word or head.word.endswith("n't")
    forms = verb_forms(head.text) if head.text.islower() else frozenset()
    if not forms or not following or main_verb(rest) in (1, 2):
        return False
    after = following[0]
    if "VBD" in forms and "VB" not in forms:
        # In "new and used cars" it is an adjective, so before a plain noun it is not trusted.
        is_noun = after.text.islower() and grammar.can_be_noun(after.text)
        return not is_noun or after.word in _AFTER_A_VERB or "VBG" in verb_forms(after.text)
    is_present = "VBZ" in verb_forms(first_verb.text) or first_verb.text == "will"
    is_verb = not grammar.can_be_noun(head.text) or after.word in grammar.DETERMINERS | {"to"}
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
    has_comma = tokens[place].text != "and"
    if rest[0].word == "i" and not has_comma:
        return tokens[place - 1].text.islower()  # "Bo and I left" has one subject
    if rest[0].word in grammar.SUBJECT_PRONOUNS - {"there"} or tokens[first - 1].text == "but":
        return True
    if tokens[first - 1].text == "where":
        return False
    commas = commas_in(tokens[verb:place])
    if commas and not is_clause(tokens[verb + commas[-1] + 1 : place]):
        # "a torch, a blanket, and a map printed in Oddby" is a list, unless the verb is sure.
        return has_comma and _has_sure_verb(rest)
    is_paired = not {"between", "both"}.isdisjoint(texts(tokens[verb:place]))
    return has_comma or not is_paired and _has_sure_verb(rest)


def _has_sure_verb(clause: Sequence[Token]) -> bool:
    """One that can be neither a noun nor a participle, soon after the subject starts."""
    place = main_verb(clause) or 0
    word, following = clause[place].text, texts(clause[place + 1 : place + 2])
    is_ambiguous = grammar.can_be_noun(word) or "VBN" in verb_forms(word)
    takes_object = not (grammar.ARTICLES | {"that"}).isdisjoint(following)
    is_sure = grammar.is_auxiliary(clause[place]) or takes_object or not is_ambiguous
    return is_sure and place <= _LONGEST_SUBJECT and not commas_in(clause[:place])


def _starts_listed_clause(rest: Sequence[Token]) -> bool:
    """The second clause of `A is big, B is small, and C is gone`."""
    commas = commas_in(rest[:-1])
    listed = any(rest[comma + 1].text == "and" for comma in commas)
    return listed and rest[0].word in _NOUN_STARTS and is_clause(rest[: commas[0]])
