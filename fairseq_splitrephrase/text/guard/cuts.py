"""All the places where a sentence may be cut without a change of meaning."""

from collections.abc import Sequence

from .asides import cut_aside, cut_opening_participle
from .coordination import cut_after_clause
from .cut import Cut
from .grammar import main_verb
from .phrases import MIN_TOKENS, subject_in
from .reporting import closing_attribution, reporting_verbs
from .scope import ATTRIBUTION, reach_over_aside, reach_over_clause, reach_over_phrase
from .tokens import Token

_MAY_START_A_CUT = (",", ";", "and", "but", "because")


def find_cuts(tokens: Sequence[Token]) -> tuple[list[Cut], str]:
    """The safe cuts, and what reaches over the first unsafe one. `tokens` has no closing mark."""
    safe: list[Cut] = []
    obstacle = ""
    attribution = closing_attribution(tokens)
    before: list[int] = []  # the places so far, without finished asides and joining words
    clause_start = place = 0
    while place <= len(tokens) - MIN_TOKENS:
        cut = _cut_at(tokens, place, [index for index in before if index >= clause_start])
        if cut is None:
            before.append(place)
            place += 1
            continue
        reach = ATTRIBUTION if place < attribution else _reach(tokens, cut, before)
        obstacle = obstacle or reach
        if not reach:
            safe.append(cut)
        if cut.in_subject:
            place = cut.end
        else:
            before += range(place, cut.body.start)
            place = cut.body.start
            clause_start = place if cut.kind == "clause" else clause_start
    return safe, obstacle


def _cut_at(tokens: Sequence[Token], place: int, clause: list[int]) -> Cut | None:
    """`clause` has the places of the current clause so far."""
    if not place:
        return cut_opening_participle(tokens)
    if not clause or tokens[place].text not in _MAY_START_A_CUT:
        return None
    is_comma = tokens[place].text == ","
    verb = main_verb([tokens[index] for index in clause])
    if verb is None:
        subject = subject_in(tokens, clause)
        return cut_aside(tokens, place, subject) if is_comma and subject else None
    aside = cut_aside(tokens, place, None) if is_comma else None
    return aside or cut_after_clause(tokens, place, clause[verb], subject_in(tokens, clause[:verb]))


def _reach(tokens: Sequence[Token], cut: Cut, before: list[int]) -> str:
    left, body = [tokens[place] for place in before], tokens[cut.body.start : cut.body.stop]
    if not left:  # "Taken with alcohol, it can kill" is a condition, and only the modal shows it
        rest = tokens[cut.end :]
        return "a modal" if any(token.text == "will" for token in rest) else reach_over_aside(rest)
    if cut.in_subject and cut.kind == "participle":
        return reach_over_aside([*left, *tokens[cut.end :]])
    if cut.in_subject or cut.kind in ("relative", "apposition"):
        return reach_over_aside(left)
    comma = tokens[cut.start].text in (",", ";")
    is_loose = comma and cut.joint != "because" or cut.joint == "but" and not reporting_verbs(left)
    if cut.kind == "clause" and is_loose:
        return reach_over_clause(left, body)
    return reach_over_phrase(left, body, comma=comma)
