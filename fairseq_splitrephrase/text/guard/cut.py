"""One way to make two sentences of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .verbs import Tense

Kind = Literal["clause", "predicate", "name", "remark", "aside", "adjunct"]


@dataclass(frozen=True)
class Cut:
    """The second sentence is one of `links`, one of `openings`, and `body`. Neither has its stop.

    clause      "..., and the shop closed"     has a subject of its own
    predicate   "... and closed in May"        shares the sentence's subject
    name        "Bo, a pilot from Oddby, ..."  says who or what a name is
    remark      "..., which closed in May"     says more of a noun, in the writer's own voice
    aside       "..., including the shop"      belongs to the words just before it
    adjunct     "... after the shop closed"    says when or how all of it happened
    """

    kind: Kind
    first: str
    body: str
    obstacle: str  # what would lose part of its scope, or ''
    openings: Sequence[str] = ("",)
    links: Sequence[str] = ("",)
    tense: Tense = "none"  # of a clause or a predicate
    keeps_the_end: bool = True  # the second sentence ends as the source does
    keeps_the_topic: bool = False  # a pronoun in the next sentence still finds what it meant
