"""All the places where a sentence may be cut without a change of meaning."""

from collections.abc import Sequence

from .asides import cut_aside, cut_restrictive_relative, cut_speaker_aside
from .comments import cut_comment
from .coordination import cut_after_clause
from .cut import Cut
from .grammar import word_set
from .participles import cut_closing_participle, cut_opening_participle
from .phrases import MIN_TOKENS, subject_in
from .reporting import closing_attribution, reporting_verbs
from .scope import ATTRIBUTION, reach_over_aside, reach_over_clause, reach_over_phrase
from .subordination import cut_opening_clause, cut_past_event
from .tokens import Token
from .verbs import main_verb

_MAY_START_A_CUT = word_set(", ; and but so because after before that which who")


def find_cuts(tokens: Sequence[Token]) -> tuple[list[Cut], str]:
    """The safe cuts, and what reaches over the first unsafe one. `tokens` has no closing mark."""
    safe: list[Cut] = []
    obstacle = ""
    attribution = closing_attribution(tokens)
    before: list[int] = []  # the places so far, without finished asides and joining words
    clause_start = place = 0
    if len(tokens) > MIN_TOKENS and not attribution and (opening := cut_opening_clause(tokens)):
        return [opening], ""  # a cut in either clause is left for the next round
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
            resume = max(cut.body.start, place + 1)
            before += range(place, resume)
            place = resume
            clause_start = place if cut.kind == "clause" else clause_start
    return safe, obstacle


def _cut_at(tokens: Sequence[Token], place: int, clause: list[int]) -> Cut | None:
    """`clause` has the places of the current clause so far."""
    if not place:
        return cut_opening_participle(tokens)
    if not clause or tokens[place].text not in _MAY_START_A_CUT:
        return None
    text = tokens[place].text
    if tokens[place - 1].text.endswith(("–", "—")):
        return None  # the first sentence would end in a dash
    if text == "," and (speaker := cut_speaker_aside(tokens, place)):
        return speaker
    found = main_verb([tokens[index] for index in clause])
    if found is None:
        subject = subject_in(tokens, clause)
        return cut_aside(tokens, place, subject) if text == "," and subject else None
    verb, subject = clause[found], subject_in(tokens, clause[:found])
    if text in ("that", "which", "who"):
        return cut_restrictive_relative(tokens, place, verb)
    cut = cut_past_event(tokens, place, verb) or cut_after_clause(tokens, place, verb, subject)
    if text != ",":
        return cut
    return (
        cut_aside(tokens, place, None)
        or cut
        or cut_comment(tokens, place, verb)
        or cut_closing_participle(tokens, place, verb, subject)
    )


def _reach(tokens: Sequence[Token], cut: Cut, before: list[int]) -> str:
    left, body = [tokens[place] for place in before], tokens[cut.body.start : cut.body.stop]
    if not left:  # "Taken with alcohol, it can kill" is a condition, and only the modal shows it
        rest = tokens[cut.end :]
        return "a modal" if any(token.text == "will" for token in rest) else reach_over_aside(rest)
    if cut.is_outside_scopes:
        return ""
    if cut.in_subject and cut.kind == "participle":
        return reach_over_aside([*left, *tokens[cut.end :]])
    comma = tokens[cut.start].text in (",", ";")
    if cut.in_subject or cut.kind in ("relative", "apposition") and comma:
        return reach_over_aside(left)
    if cut.kind in ("comment", "absolute") and cut.joint != "time":
        return reach_over_aside(left) or reach_over_clause(left, body)
    if cut.kind == "participle" and reporting_verbs(body)[:1] == [0]:
        return reach_over_phrase(left, body[:1], comma=True)  # what was said stays with "saying"
    is_loose = comma and cut.joint != "because" or cut.joint == "but" and not reporting_verbs(left)
    if cut.kind == "clause" and is_loose:
        return reach_over_clause(left, body)
    return reach_over_phrase(left, body, comma=comma)
