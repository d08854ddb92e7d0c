"""Cuts after a whole clause: at `and`, `but`, a semicolon, and the like."""

from collections.abc import Sequence

from . import grammar
from .cut import Cut
from .grammar import after_adverbs, verb_forms
from .phrases import MIN_TOKENS, commas_in, is_clause
from .tokens import Token, texts
from .verbs import main_verb

_AFTER_A_COMMA = grammar.word_set("so yet while whereas although though where")
_AFTER_A_VERB = grammar.DETERMINERS | grammar.PREPOSITIONS | {"that", "it", "them", "him"}
_LONGEST_SUBJECT = 8
_NOT_IN_A_SUBJECT = grammar.TIMING | {",", "than", "so"}
_BEFORE_EXCEPTING_BUT = grammar.word_set("all anything nothing none everything everyone nobody")
_NOUN_STARTS = grammar.DETERMINERS | grammar.SUBJECT_PRONOUNS | {"each", "neither"}


def cut_after_clause(
    tokens: Sequence[Token], place: int, verb: int, subject: range | None
) -> Cut | None:
    """The cut at `place`, in a clause whose main verb is at `verb`."""
    text = tokens[place].text
    joint_place = place + (text in (",", ";"))
    joint = tokens[joint_place].text
    if joint in ("and", "but", "because", "so") or text == "," and joint in _AFTER_A_COMMA:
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
    if joint == "so" and tokens[place].text != ",":
        # A result, where "so we could leave" is a purpose and "so old it fell" a degree.
        result = main_verb(rest)
        has_subject = rest[0].word in _NOUN_STARTS or rest[0].text.istitle()
        is_whole = has_subject and place > verb + 2 and not _shares_object(tokens, place, verb)
        is_fact = result and grammar.is_past(rest[result]) and grammar.is_past(tokens[verb])
        return "clause" if is_whole and is_fact else ""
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
    if not is_clause(rest) or not _has_subject(rest, after=tokens[first - 1].text):
        return False
    if tokens[first - 1].text == "where" and not tokens[place - 1].text.istitle():
        return False  # "found their names, where they lived and their ages"
    if tokens[place - 1].text in _BEFORE_EXCEPTING_BUT and tokens[place].text == "but":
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


def _has_subject(clause: Sequence[Token], after: str) -> bool:
    """Unlike `and spurs action`, `but, sadly, lost` or `so old that it fell`."""
    place = main_verb(clause) or 0
    first, verb = clause[0], clause[place]
    is_sure = grammar.is_auxiliary(verb) or grammar.is_past(verb)
    if "VBZ" in verb_forms(first.text) and not is_sure:
        return False
    if after == "so" and first.text.islower() and first.word not in _NOUN_STARTS:
        return first.word in grammar.PREPOSITIONS or first.text.endswith("s")
    words = [token.word for token in clause[:place]]
    is_fronted = first.word in grammar.PREPOSITIONS
    if is_fronted and "," in words and words[words.index(",") + 1 :][:1] == ["and"]:
        return False
    return "as" not in words[1:] and any(w != "," and not grammar.is_adverb(w) for w in words)


def _has_sure_verb(clause: Sequence[Token]) -> bool:
    """One that can be neither a noun nor a participle, soon after the subject starts."""
    place = main_verb(clause) or 0
    word, following = clause[place].text, texts(clause[place + 1 : place + 2])
    is_ambiguous = grammar.can_be_noun(word) or "VBN" in verb_forms(word)
    takes_object = not (grammar.ARTICLES | {"that"}).isdisjoint(following)
    is_sure = grammar.is_auxiliary(clause[place]) or takes_object or not is_ambiguous
    is_plain = _NOT_IN_A_SUBJECT.isdisjoint(texts(clause[:place]))
    return is_sure and is_plain and place <= _LONGEST_SUBJECT


def _starts_listed_clause(rest: Sequence[Token]) -> bool:
    """The second clause of `A is big, B is small, and C is gone`."""
    commas = commas_in(rest[:-1])
    last = next((comma + 2 for comma in commas if rest[comma + 1].text == "and"), None)
    if last is None or rest[0].word not in _NOUN_STARTS and not rest[0].text[0].isdigit():
        return False
    second = rest[: commas[0]]
    if not (is_clause(second) and is_clause(rest[last:])):
        return False
    return rest[0].word in grammar.SUBJECT_PRONOUNS or _has_sure_verb(second)
